// Puts what the planner did, or could not do, into words.
#include "compiler/pipeline/Remarks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace weft {

static std::vector<std::string> claimsOf(Operation *kernel) {
  llvm::SetVector<StringRef> claims;
  kernel->walk([&](GuardOp guard) {
    if (!guard->hasAttr(worthAttr))
      claims.insert(guard.getClaim());
  });
  return {claims.begin(), claims.end()};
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
  std::vector<std::string> guards = claimsOf(kernel.kernel.get());
  std::vector<LoopRemark> remarks;
  for (auto [position, loop] : enumerate(loops)) {
    auto number = static_cast<int64_t>(position);

    if (auto done = kernel.done.find(number); done != kernel.done.end())
      remarks.push_back({loop, true, "Vectorized",
                         done->second + describeNotes(kernel, number), guards});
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
