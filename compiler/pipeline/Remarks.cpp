// Puts what the planner did, or could not do, into words.
#include "compiler/pipeline/Remarks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace weft {

static std::string describeGuards(Operation *kernel) {
  constexpr size_t mostListed = 6;
  llvm::SetVector<StringRef> claims;
  kernel->walk([&](GuardOp guard) {
    if (!guard->hasAttr(worthAttr))
      claims.insert(guard.getClaim());
  });
  if (claims.empty())
    return "no guards";
  std::string text =
      "guards: " +
      llvm::join(claims.getArrayRef().take_front(mostListed), "; ");
  if (claims.size() > mostListed)
    text += "; and " + std::to_string(claims.size() - mostListed) + " more";
  return text;
}

static std::string describeNotes(const Candidate &kernel, int64_t loop) {
  auto found = kernel.notes.find(loop);
  return found == kernel.notes.end() ? ""
                                     : ", " + llvm::join(found->second, ", ");
}

static LoopRemark missed(Location loop, int64_t number, const Outcome &outcome,
                         const Obstacle &otherwise) {
  auto found = outcome.obstacles.find(number);
  const Obstacle &obstacle =
      found == outcome.obstacles.end() ? otherwise : found->second;
  return {loop, false, obstacle.tag, obstacle.text};
}

std::vector<LoopRemark> describeKernel(ArrayRef<Location> loops,
                                       const Outcome &outcome) {
  const Candidate &kernel = *outcome.vectorized;
  std::string guards = describeGuards(kernel.kernel.get());
  std::vector<LoopRemark> remarks;
  for (auto [position, loop] : enumerate(loops)) {
    auto number = static_cast<int64_t>(position);

    if (auto done = kernel.done.find(number); done != kernel.done.end())
      remarks.push_back({loop, true, "Vectorized",
                         "vectorized loop (" + done->second +
                             describeNotes(kernel, number) + "; " + guards +
                             ")"});
    else
      remarks.push_back(
          missed(loop, number, outcome,
                 {"Inner", "vectors do more for another loop of its nest"}));
  }
  return remarks;
}

LoopRemark describeFailure(Location loop, const Outcome &outcome) {
  return missed(loop, 0, outcome,
                {"Inner", "its inner loops are taken one by one"});
}

} // namespace weft
