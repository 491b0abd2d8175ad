// Turns forward jumps into structured control flow.
#include "frontend/lowering/Jumps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace weft {

bool Jumps::resume() {
  if (fallsThrough) {
    enter(nonePending());
    pending.clear();
  }
  return fallsThrough;
}

void Jumps::enter(Value condition) {
  if (!condition)
    return;
  auto guard = ir.emit<scf::IfOp>(condition, /*withElseRegion=*/false);
  ir.setInsertionPoint(guard.thenYield());
}

Value Jumps::nonePending() {
  Value any;
  for (const Target *target : pending)
    any = ir.either(any, wasTaken(*target));
  return any ? ir.negation(any) : Value();
}

Value Jumps::wasTaken(const Target &target) {
  return ir.load(ir.getI1Type(), target.flag);
}

Jumps::Target &Jumps::open() {
  return targets.emplace_back(Target{ir.saveInsertionPoint(), taken.size()});
}

Jumps::Target &Jumps::openBeside(const Target &other) {
  return targets.emplace_back(Target{other.end, other.mark});
}

void Jumps::jump(Target &target) {
  if (!target.flag) {
    OpBuilder::InsertionGuard guard(ir);
    ir.setInsertionPointToStart(target.end.getBlock());
    target.flag = ir.emit<AllocaOp>(ir.getI64Type(), uint64_t{1}, uint64_t{1});
    ir.store(ir.truth(false), target.flag);
  }
  ir.store(ir.truth(true), target.flag);
  taken.push_back(&target);
  fallsThrough = false;
}

void Jumps::land(Target &target) {
  target.isOpen = false;
  if (target.flag)
    rejoin(target.end, target.mark);
}

Jumps::Targets Jumps::takenSince(size_t mark) {
  Targets open;
  for (Target *target : llvm::drop_begin(taken, mark))
    if (target->isOpen && !llvm::is_contained(open, target))
      open.push_back(target);
  taken.truncate(mark);
  taken.append(open);
  return open;
}

bool Jumps::isInFlightSince(size_t mark) { return !takenSince(mark).empty(); }

void Jumps::rejoin(OpBuilder::InsertPoint point, size_t mark) {
  ir.restoreInsertionPoint(point);
  pending = takenSince(mark);
  fallsThrough = true;
}

void Jumps::branch(Value condition, function_ref<void()> then,
                   function_ref<void()> otherwise) {
  size_t mark = taken.size();
  auto op = ir.emit<scf::IfOp>(condition, /*withElseRegion=*/true);
  OpBuilder::InsertPoint after = ir.saveInsertionPoint();

  ir.setInsertionPoint(op.thenYield());
  then();
  OpBuilder::InsertPoint thenEnd = ir.saveInsertionPoint();
  Targets thenPending = std::exchange(pending, {});
  bool thenFallsThrough = std::exchange(fallsThrough, true);

  ir.setInsertionPoint(op.elseYield());
  otherwise();
  if (!thenFallsThrough)
    return;
  if (fallsThrough)
    return rejoin(after, mark);
  ir.restoreInsertionPoint(thenEnd);
  pending = thenPending;
  fallsThrough = true;
}

LoopOp Jumps::loop(const LoopParts &parts) {
  auto op = ir.emit<LoopOp>(Value(), ValueRange());
  OpBuilder::InsertPoint after = ir.saveInsertionPoint();
  Block *block = &op.getRegion().front();
  ir.setInsertionPointToEnd(block);

  Target &exit = open();
  Value more = parts.testsLast ? Value() : parts.test();
  enter(more);
  Target &next = open();
  parts.body(exit, next);
  land(next);
  if (parts.step && resume())
    parts.step();

  rejoin(exit.end, exit.mark);
  Value goesOn = nonePending();
  Targets leaving = std::exchange(pending, {});
  if (!parts.testsLast)
    more = ir.both(more, goesOn);
  else if (goesOn)
    more = ir.choose(goesOn, ir.getI1Type(), parts.test,
                     [&] { return ir.truth(false); });
  else
    more = parts.test();
  ir.emit<NextOp>(more ? more : ir.truth(true), ValueRange());

  // These flags are clear anyway; saying so spares the loop from carrying them.
  ir.setInsertionPointToStart(block);
  for (Target *target : leaving)
    if (target != &exit)
      ir.store(ir.truth(false), target->flag);
  exit.isOpen = false;
  rejoin(after, exit.mark);
  return op;
}

void Jumps::tidy(Operation *function) {
  for (Target &target : targets) {
    if (!target.flag ||
        llvm::any_of(target.flag.getUsers(), llvm::IsaPred<LoadOp>))
      continue;
    for (Operation *store : llvm::to_vector(target.flag.getUsers())) {
      Operation *constant = store->getOperand(0).getDefiningOp();
      store->erase();
      constant->erase();
    }
    target.flag.getDefiningOp()->erase();
  }
  function->walk([](scf::IfOp branch) {
    if (branch.getNumResults() == 0 && branch.elseBlock() &&
        llvm::hasSingleElement(*branch.elseBlock()))
      branch.elseBlock()->erase();
  });
}

} // namespace weft
