// Applies each reshaping, and tells the cost model what to expect of it.
#include "compiler/vectorize/Reshape.h"

#include "compiler/transforms/raise/Steps.h"
#include "compiler/transforms/simplify/Simplify.h"
#include "compiler/transforms/split/Split.h"
#include "compiler/vectorize/Cost.h"
#include "compiler/vectorize/Plan.h"

using namespace mlir;

namespace weft {

/// Folds what has become constant, and reads the addresses that this lays bare.
static SmallVector<Loop> refold(Candidate &candidate, ArrayRef<Loop> loops) {
  auto names = llvm::map_to_vector(
      loops, [&](Loop loop) { return candidate.name(loop); });
  simplify(*candidate.kernel);
  SmallVector<Loop> left;
  for (Candidate::Name name : names)
    if (Loop loop = candidate.find(name)) {
      widenAddresses(loop);
      left.push_back(loop);
    }
  return left;
}

SmallVector<Loop> withoutBorders(Candidate &candidate, Loop loop,
                                 const Target &) {
  std::optional<Pieces> pieces = splitBorders(loop);
  if (!pieces)
    return {};
  constexpr double borderTrips = 1;
  for (Loop border : {pieces->left, pieces->right}) {
    expectTrips(border.operation(), borderTrips);
    border->setAttr(attr::finished, UnitAttr::get(loop->getContext()));
  }
  for (Loop piece : {pieces->left, pieces->interior, pieces->right})
    piece.body().walk([](LoopLikeOpInterface inner) {
      if (!Loop(inner).constantTrips())
        expectTrips(inner, std::min(expectedTripsOf(inner), windowTrips));
    });
  candidate.notes[sourceOf(loop)].insert("borders split off");
  return refold(candidate, pieces->interior);
}

} // namespace weft
