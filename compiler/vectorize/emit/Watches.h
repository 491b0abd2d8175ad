// Tests, in each vector, the addresses that only the data decides.
#pragma once

#include "compiler/transforms/guards/Guards.h"
#include "compiler/vectorize/emit/Widener.h"

namespace weft {

/// A watched access must stay clear of all that the other side of its hazard
/// touches while the loop runs. The test comes before the vector's first store,
/// so if it fails, a scalar copy of the loop can go on from there.
class Watches {
public:
  /// Takes the hazards that it can cover, and builds before the loop what their
  /// tests need.
  explicit Watches(const Legality &legality);

  bool empty() const { return all.empty() && !hasGuard; }
  /// The hazards that are left to guards.
  llvm::ArrayRef<Hazard> uncovered() const { return left; }

  /// Whether the tests that are due before the body's `step` pass; null if
  /// there are none.
  mlir::Value pass(Widener &widener, size_t step) const;

private:
  /// Accesses under one mask whose addresses differ only by constants.
  struct Watch {
    llvm::SmallVector<const Reference *> members, others;
    size_t step;
    std::vector<Footprint> forbidden;
  };

  bool take(const Hazard &hazard, Guards &guards);
  bool isReady(const LaneAccess &access, size_t step) const;

  const Legality &legality;
  /// The body makes a test of its own; see `watchReads`.
  bool hasGuard;
  llvm::SmallVector<Watch, 0> all;
  llvm::SmallVector<Hazard> left;
};

} // namespace weft
