// Takes one region from the frontend's MLIR to vector code for each variant.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <cstdint>
#include <string>
#include <vector>

namespace weft {

class Target;

enum class Stage : uint8_t { Affine, Vector };

struct PipelineOptions {
  Stage stopAfter = Stage::Vector;
  /// Take every legal plan whatever its cost, however short the loop.
  bool force = false;
  /// With `force`, the number of lanes (times vscale if scalable); 0 for any.
  unsigned forcedLanes = 0;
  /// Verify the IR after every pass, not only the last.
  bool verifyEach = false;
  /// Guards stay in the kernel, where their declines can be counted.
  bool countsDeclines = false;
};

/// The verdict on one source loop.
struct LoopRemark {
  mlir::Location loop;
  bool vectorized = false;
  /// Identifies the kind of remark in optimization records.
  std::string tag;
  /// The plan, or the obstacle.
  std::string text;
  std::vector<std::string> guards = {};
};

struct CompiledRegion {
  /// For each target, a module whose one function has the region's name and
  /// signature; null where that target leaves the region to Clang. If all are
  /// null, the region is no kernel and its inner loops should be tried alone.
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> variants;
  /// A module with one function of the same arguments, for the host to inline:
  /// it returns false, as an i1, if the run is too short or a guard fails.
  /// Null if every run is worth it.
  mlir::OwningOpRef<mlir::ModuleOp> worthCalling;
  /// For the last target that has a kernel, one for each loop; if there is no
  /// kernel, one for the outermost loop.
  std::vector<LoopRemark> remarks;
  /// Not empty if weft is at fault: IR failed verification and was dropped.
  std::string internalError;
};

/// `region` holds one function, and is left as it is. `targets` is in rising
/// order of ability.
CompiledRegion compileRegion(mlir::ModuleOp region,
                             llvm::ArrayRef<const Target *> targets,
                             const PipelineOptions &options);

/// Makes every pass available by name, for weft-opt.
void registerPasses();

} // namespace weft
