// The steps of raising. Each returns whether it changed the IR.
#pragma once

#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Obstacle.h"

namespace weft {

/// Replaces carried inductions by functions of the counter.
bool replaceInductions(Loop loop);
/// The same for those that only hold a function of the counter before.
bool replaceTrailers(Loop loop);
/// Ends an innermost loop in the iteration that sets a flag such as `found`.
bool exitOnFlag(Loop loop);

/// Gives a `weft.loop` a limit in place of one of its exit tests.
bool countLoop(Loop loop);

/// Moves invariant loads and divisions that certainly run to before `nest`.
/// With `readsAhead`, also loads that lie beside one that was moved.
bool hoistFromNest(Loop nest, bool readsAhead);
/// Keeps a position such as `b->length` in `b->data[b->length++]` in a local
/// variable while `nest` runs.
bool keepCursor(Loop nest);
/// Adds the guards that those two are owed, once stores can be bounded.
Refusal guardHoistedLoads(Loop nest);

/// Moves out of an inner loop the fixed loads that costly functions are taken
/// of.
void hoistRowFactors(Loop nest);

/// Spares the nest divisions by a size that the dividend moves by.
bool reduceQuotients(Loop nest);

/// An i64 equal to `value` extended, built at `builder` with the extension
/// pushed down to the leaves. It may add a guard against wrapping.
mlir::Value widen(Builder &builder, mlir::Value value, bool isSigned);
/// Does that to every address.
bool widenAddresses(Loop nest);

} // namespace weft
