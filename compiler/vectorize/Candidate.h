// A private copy of a kernel, on which one way of doing things is tried.
#pragma once

#include "backend/Target.h"
#include "compiler/analysis/Loop.h"
#include "compiler/analysis/Obstacle.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>
#include <set>
#include <variant>

namespace weft {

struct PlannerOptions {
  /// Take every legal plan whatever its cost, however short the loop.
  bool force = false;
  /// With `force`, the number of lanes; 0 for any.
  unsigned forcedLanes = 0;
};

/// On a loop, an integer: which of the source's loops it stems from.
constexpr llvm::StringLiteral sourceAttr = "weft.source";
/// For a loop that the planner made up.
constexpr int64_t noSource = -1;
/// On a guard: it is there for speed, and the host may test it instead.
constexpr llvm::StringLiteral worthAttr = "weft.worth";
/// On a loop: it is one of several versions, not all of which need gain.
constexpr llvm::StringLiteral versionAttr = "weft.version";

/// Gives each loop a `sourceAttr` if it has none, and returns their locations.
llvm::SmallVector<mlir::Location> numberLoops(mlir::Operation *kernel);
int64_t sourceOf(Loop loop);

class Candidate {
public:
  /// Loops are found again in a copy by name.
  using Name = int64_t;

  explicit Candidate(mlir::Operation *original) : kernel(original->clone()) {}
  Candidate copy() const;

  /// Gives `loop` a name that no other has.
  Name name(Loop loop);
  /// Null if it has been optimized away.
  Loop find(Name name) const;

  mlir::OwningOpRef<mlir::Operation *> kernel;
  /// Expected for one call; set by whoever finishes the candidate.
  double cycles = 0;
  /// What was done to each source loop.
  std::map<int64_t, std::string> done;
  /// How it was rewritten first.
  std::map<int64_t, std::set<std::string>> notes;

private:
  Name lastName = 0;
};

using Attempt = std::variant<Candidate, Obstacle>;

} // namespace weft
