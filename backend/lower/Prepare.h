// Rewrites what upstream's conversions cannot take, or would get wrong.
#pragma once

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace weft {

/// Puts a call of `llvm.donothing` in each finished loop: unlike an attribute,
/// it outlives the loop operation.
void tagFinishedLoops(mlir::ModuleOp module);

/// Turns `weft.loop` into scf, and each access of a view into weft's access of
/// an address; tells LLVM of unlikely branches and of ranges. The module must
/// have no affine operation.
void removeViewsAndLoops(mlir::ModuleOp module);

} // namespace weft
