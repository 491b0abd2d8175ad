// Turns forward jumps into structured control flow.
//
// A jump sets its target's flag, and what it skips goes under `scf.if`. Where
// only one side of a branch falls through, what follows joins that side:
//
//   if (c) break;      scf.if c { exit = true }
//   rest;              else { rest }
#pragma once

#include "frontend/lowering/Emitter.h"

#include <deque>

namespace weft {

class Jumps {
public:
  /// The end of a construct, to which code inside it may jump.
  struct Target {
    mlir::OpBuilder::InsertPoint end;
    /// How many jumps were in flight when the construct began.
    size_t mark;
    /// An i1 slot; null until something jumps here.
    mlir::Value flag = {};
    bool isOpen = true;
  };

  struct LoopParts {
    bool testsLast;
    /// May return null for a test that always passes.
    llvm::function_ref<mlir::Value()> test;
    llvm::function_ref<void(Target &exit, Target &next)> body;
    llvm::function_ref<void()> step;
  };

  explicit Jumps(Emitter &ir) : ir(ir) {}

  /// Comes before each statement: moves to where no jump has been taken.
  /// Returns false if there is no such place.
  [[nodiscard]] bool resume();

  Target &open();
  /// Another target with the same end as `other`, which is still open.
  Target &openBeside(const Target &other);
  void jump(Target &target);
  /// Ends the construct that `open` began.
  void land(Target &target);
  /// Whether control came by a jump to `target`, which has landed.
  mlir::Value wasTaken(const Target &target);

  void branch(mlir::Value condition, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise);
  LoopOp loop(const LoopParts &parts);

  size_t inFlight() const { return taken.size(); }
  /// Whether any jump after the first `mark` has yet to land.
  bool isInFlightSince(size_t mark);

  /// Erases flags that nothing tests, and empty `else` blocks.
  void tidy(mlir::Operation *function);

private:
  using Targets = llvm::SmallVector<Target *, 4>;

  /// Returns to an outer block, where any jump since `mark` may have happened.
  void rejoin(mlir::OpBuilder::InsertPoint point, size_t mark);
  Targets takenSince(size_t mark);
  /// Null if no jump is pending.
  mlir::Value nonePending();
  void enter(mlir::Value condition);

  Emitter &ir;
  std::deque<Target> targets;
  /// The targets of the jumps so far, in order; those that landed may be gone.
  Targets taken;
  /// The flags that may be set at the insertion point.
  Targets pending;
  /// Whether the insertion point can be reached with no flag set.
  bool fallsThrough = true;
};

} // namespace weft
