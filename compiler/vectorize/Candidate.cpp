// A private copy of a kernel, on which one way of doing things is tried.
#include "compiler/vectorize/Candidate.h"

using namespace mlir;

namespace weft {

constexpr llvm::StringLiteral nameAttr = "weft.name";

SmallVector<Location> numberLoops(Operation *kernel) {
  SmallVector<Location> locations;
  kernel->walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
    if (!loop->hasAttr(sourceAttr))
      loop->setAttr(sourceAttr, mlir::Builder(loop).getI64IntegerAttr(
                                    static_cast<int64_t>(locations.size())));
    locations.push_back(loop.getLoc());
  });
  return locations;
}

int64_t sourceOf(Loop loop) {
  return loop->getAttrOfType<IntegerAttr>(sourceAttr).getInt();
}

Candidate Candidate::copy() const {
  Candidate other(kernel.get());
  other.cycles = cycles;
  other.done = done;
  other.notes = notes;
  other.lastName = lastName;
  return other;
}

Candidate::Name Candidate::name(Loop loop) {
  loop->setAttr(nameAttr,
                mlir::Builder(loop.operation()).getI64IntegerAttr(++lastName));
  return lastName;
}

Loop Candidate::find(Name name) const {
  Loop found;
  kernel.get()->walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
    auto given = loop->getAttrOfType<IntegerAttr>(nameAttr);
    if (!found && given && given.getInt() == name)
      found = Loop(loop);
  });
  return found;
}

} // namespace weft
