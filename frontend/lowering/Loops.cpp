// Lowers loops, and turns their pragmas into attributes.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using mlir::Value;

namespace weft {

void Lowering::loopStatement(const SourceLoop &loop) {
  llvm::SaveAndRestore at(ir.location, locate(loop.statement->getBeginLoc()));
  llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
  if (!checkAttributes(loop.attributes))
    return;
  if (loop.simd)
    return simdLoop(loop);
  if (loop.repeats)
    return repeat(loop);
  Jumps::Target &end = jumps.open();
  llvm::SaveAndRestore breaks(frame->breakTarget, &end);
  llvm::SaveAndRestore continues(frame->continueTarget, &end);
  statement(loop.body);
  jumps.land(end);
}

/// Running the iterations in order is one of the ways that `omp simd` allows.
void Lowering::simdLoop(const SourceLoop &loop) {
  llvm::SaveAndRestore inSimd(inSimdDirective, true);
  llvm::SaveAndRestore outerAddresses(frame->addresses);
  for (const OMPClause *clause : loop.simd->clauses()) {
    if (const auto *privates = dyn_cast<OMPPrivateClause>(clause)) {
      for (const Expr *item : privates->varlist()) {
        const VarDecl *variable = namedVariable(item);
        if (!variable || !variable->hasLocalStorage() ||
            !variable->getType().isTrivialType(ast))
          return refuseConstruct(item);
        frame->addresses.erase(variable);
        declare(variable);
      }
      continue;
    }
    const auto *reduction = dyn_cast<OMPReductionClause>(clause);
    bool isBuiltInReduction =
        reduction && reduction->getModifier() != OMPC_REDUCTION_inscan &&
        llvm::all_of(reduction->varlist(),
                     [](const Expr *item) {
                       return namedVariable(item) &&
                              item->getType()->isArithmeticType();
                     }) &&
        llvm::none_of(reduction->reduction_ops(), llvm::IsaPred<CallExpr>);
    if (!isBuiltInReduction &&
        !isa<OMPSafelenClause, OMPSimdlenClause, OMPAlignedClause,
             OMPNontemporalClause, OMPCollapseClause, OMPLastprivateClause>(
            clause))
      return refuse(
          "OpenMPClause",
          "kernels do not implement this '" +
              llvm::omp::getOpenMPClauseName(clause->getClauseKind()) +
              "' clause",
          "remove the pragma");
  }
  repeat(loop);
}

void Lowering::repeat(const SourceLoop &loop) {
  llvm::SaveAndRestore deeper(loopDepth, loopDepth + 1);
  if (loopDepth > limits::loopDepth)
    return refuseSize("it has too many loops inside each other");
  for (const Stmt *setup : loop.setup)
    statement(setup);

  // Clang and GCC disagree on what a jump in the test or the step leaves.
  llvm::SaveAndRestore<Jumps::Target *> noBreak(frame->breakTarget, nullptr);
  llvm::SaveAndRestore<Jumps::Target *> noContinue(frame->continueTarget,
                                                   nullptr);
  auto test = [&] {
    llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
    statement(loop.testVariable);
    return loop.test ? condition(loop.test) : Value();
  };
  auto body = [&](Jumps::Target &exit, Jumps::Target &next) {
    llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
    llvm::SaveAndRestore breaks(frame->breakTarget, &exit);
    llvm::SaveAndRestore continues(frame->continueTarget, &next);
    statement(loop.element);
    statement(loop.body);
  };
  auto step = [&] {
    llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
    discard(loop.step);
  };
  unsigned earlierAssignments = assignmentsInMemory;
  LoopOp op =
      jumps.loop({loop.testsLast, test, body,
                  loop.step ? llvm::function_ref<void()>(step) : nullptr});
  applyHints(loop, op, assignmentsInMemory != earlierAssignments);
}

/// A pragma does not vouch for a counter, sum or private variable that the
/// kernel has to keep in memory.
void Lowering::applyHints(const SourceLoop &loop, LoopOp op,
                          bool assignsInMemory) {
  LoopHints hints = file.pragmas.hintsFor(loop, ast);
  if (hints.independent && !assignsInMemory &&
      llvm::none_of(hints.listed, [&](StringRef name) {
        return namesInMemory.contains(name);
      }))
    op->setAttr(attr::independent, ir.getUnitAttr());
  if (hints.reorder)
    op->setAttr(attr::reorder, ir.getUnitAttr());
  if (hints.width)
    op->setAttr(attr::width, ir.getI64IntegerAttr(hints.width));
}

} // namespace weft
