// How a loop is to be vectorized.
#pragma once

#include "mlir/IR/Operation.h"
#include "llvm/Support/TypeSize.h"

#include <string>

namespace weft {

struct Plan {
  /// Lanes in the main loop. More than a register holds is unrolling.
  llvm::ElementCount lanes;
  /// Lanes for what the main loop leaves over.
  llvm::ElementCount tailLanes;
  /// The last lanes run under a mask, not in a scalar loop.
  bool masksTail = true;
  /// There is no main loop: every iteration is masked.
  bool masksAll = false;
  /// Each lane keeps its own best value, which takes registers and blends.
  bool selectsByLane = false;
  /// A masked first step aligns the chief stream to so many bytes; 0 for none.
  unsigned alignment = 0;

  /// As remarks print it.
  std::string describe() const;
};

/// On a loop, a float: the iterations that it is expected to run.
constexpr llvm::StringLiteral tripsAttr = "weft.trips";
/// On a loop: it nearly always runs exactly its expected iterations.
constexpr llvm::StringLiteral exactTripsAttr = "weft.exact_trips";
double expectedTripsOf(mlir::Operation *loop);
void expectTrips(mlir::Operation *loop, double trips);

/// On an `scf.if`: it is expected not to be taken.
constexpr llvm::StringLiteral unlikelyAttr = "weft.unlikely";
/// On an `scf.if`: it is expected to be taken.
constexpr llvm::StringLiteral likelyAttr = "weft.likely";
/// On the emitted loop or branch that short runs spend their time in.
constexpr llvm::StringLiteral shortRunAttr = "weft.short_run";
/// On an `scf.if` inside that: short runs do not take it.
constexpr llvm::StringLiteral longRunAttr = "weft.long_run";

} // namespace weft
