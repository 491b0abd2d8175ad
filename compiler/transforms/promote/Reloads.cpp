// Reuses a load across a store that could only alias it by punning types.
//
//   if (bytes[i] != last) { words[k++] = i; last = bytes[i]; }
#include "compiler/transforms/guards/Guards.h"
#include "compiler/transforms/promote/Memory.h"

using namespace mlir;

namespace weft {

void dropReloads(Loop loop) {
  if (!loop.isInnermost())
    return;
  SmallVector<Reference, 0> all = referencesIn(loop.operation());
  for (auto [i, later] : enumerate(all)) {
    if (later.isWrite())
      continue;
    SmallVector<const Reference *> stores;
    for (const Reference &earlier :
         llvm::reverse(ArrayRef(all).take_front(i))) {
      if (earlier.isWrite() && mayOverlap(earlier, later)) {
        // Arrays of one element size may well be the same one.
        if (earlier.root == later.root || earlier.bytes <= later.bytes)
          break;
        stores.push_back(&earlier);
      } else if (isa<LoadOp>(earlier.op) &&
                 earlier.op->getBlock() == &loop.body() &&
                 isSamePlace(earlier, later) && !stores.empty()) {
        Value data = later.access.data;
        if (Guards(loop.operation()).requireDisjoint({&later}, stores))
          data.replaceAllUsesWith(earlier.access.data);
        break;
      }
    }
  }
}

} // namespace weft
