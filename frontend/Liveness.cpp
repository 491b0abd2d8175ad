// Finds the local variables whose values matter before and after each loop.
#include "frontend/Liveness.h"

#include "compiler/ir/Limits.h"

#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace weft {

Liveness::Liveness(const FunctionDecl &function, const Uses &uses) {
  for (unsigned pass = 0; changed && pass < limits::livenessPasses; ++pass) {
    changed = false;
    Set live;
    transfer(function.getBody(), live);
  }
  for (const DeclRefExpr *reference : uses.references)
    if (!understood.contains(reference))
      alwaysLive.insert(namedVariable(reference));
}

bool Liveness::isLive(const Sets &sets, const Stmt *statement,
                      const VarDecl *variable) const {
  auto set = sets.find(statement);
  auto number = numbers.find(variable);
  return changed || set == sets.end() || number == numbers.end() ||
         alwaysLive.contains(variable) || set->second.test(number->second);
}

unsigned Liveness::numberOf(const VarDecl *variable) {
  return numbers.try_emplace(variable, numbers.size()).first->second;
}

void Liveness::transfer(const Stmt *statement, Set &live) {
  if (!statement)
    return;
  if (isa<OMPExecutableDirective>(statement))
    return transferDirective(statement, live);
  if (std::optional<SourceLoop> loop = matchLoop(statement))
    return transferLoop(*loop, live);
  if (const auto *block = dyn_cast<CompoundStmt>(statement)) {
    for (const Stmt *child : llvm::reverse(block->body()))
      transfer(child, live);
  } else if (const auto *declarations = dyn_cast<DeclStmt>(statement)) {
    transferOpaque(statement, live);
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration))
        live.reset(numberOf(variable));
  } else if (const auto *branch = dyn_cast<IfStmt>(statement)) {
    transferIf(*branch, live);
  } else if (const auto *choice = dyn_cast<SwitchStmt>(statement)) {
    transferSwitch(*choice, live);
  } else if (const auto *entry = dyn_cast<SwitchCase>(statement)) {
    transfer(entry->getSubStmt(), live);
    cases.back() |= live;
  } else if (const auto *label = dyn_cast<LabelStmt>(statement)) {
    transfer(label->getSubStmt(), live);
    changed |= before[label] |= live;
    atAnyLabel |= live;
  } else if (const auto *attributed = dyn_cast<AttributedStmt>(statement)) {
    transfer(attributed->getSubStmt(), live);
  } else if (isa<BreakStmt>(statement)) {
    live = breaks.back();
  } else if (isa<ContinueStmt>(statement)) {
    live = continues.back();
  } else if (const auto *binary = dyn_cast<BinaryOperator>(statement);
             !binary || !transferAssignment(*binary, live)) {
    if (isa<ReturnStmt, GotoStmt>(statement))
      live.clear();
    transferOpaque(statement, live);
  }
}

void Liveness::transferLoop(const SourceLoop &loop, Set &live) {
  after[loop.statement] = live;
  breaks.push_back(live);
  auto transferTest = [&] {
    if (loop.test)
      live |= breaks.back();
    transfer(loop.test, live);
    transfer(loop.testVariable, live);
  };
  live = eachIteration.lookup(loop.statement);
  if (loop.testsLast)
    transferTest();
  transfer(loop.step, live);
  continues.push_back(live);
  transfer(loop.body, live);
  transfer(loop.element, live);
  if (!loop.testsLast)
    transferTest();
  continues.pop_back();
  breaks.pop_back();
  if (loop.repeats)
    changed |= eachIteration[loop.statement] |= live;
  for (const Stmt *setup : llvm::reverse(loop.setup))
    transfer(setup, live);
  before[loop.statement] = live;
}

void Liveness::transferIf(const IfStmt &branch, Set &live) {
  Set otherwise = live;
  transfer(branch.getThen(), live);
  transfer(branch.getElse(), otherwise);
  live |= otherwise;
  transfer(branch.getCond(), live);
  transfer(branch.getConditionVariableDeclStmt(), live);
  transfer(branch.getInit(), live);
}

void Liveness::transferSwitch(const SwitchStmt &choice, Set &live) {
  breaks.push_back(live);
  cases.push_back(live);
  transfer(choice.getBody(), live);
  breaks.pop_back();
  live = cases.pop_back_val();
  transfer(choice.getCond(), live);
  transfer(choice.getConditionVariableDeclStmt(), live);
  transfer(choice.getInit(), live);
}

void Liveness::transferDirective(const Stmt *statement, Set &live) {
  const auto *directive = cast<OMPExecutableDirective>(statement);
  if (!directive->hasAssociatedStmt())
    return;
  for (const auto *clause : directive->getClausesOfKind<OMPPrivateClause>())
    understood.insert_range(clause->varlist());
  for (const auto *captured =
           dyn_cast<CapturedStmt>(directive->getAssociatedStmt());
       captured; captured = dyn_cast<CapturedStmt>(captured->getCapturedStmt()))
    understood.insert_range(captured->capture_inits());
  // The body may not run, or may assign to private copies.
  Set inside = live;
  transfer(directive->getRawStmt(), inside);
  live |= inside;
}

bool Liveness::transferAssignment(const BinaryOperator &binary, Set &live) {
  if (binary.isCommaOp()) {
    transfer(binary.getRHS(), live);
    transfer(binary.getLHS(), live);
    return true;
  }
  const VarDecl *variable = namedVariable(binary.getLHS());
  if (binary.getOpcode() != BO_Assign || !variable)
    return false;
  understood.insert(binary.getLHS());
  live.reset(numberOf(variable));
  transfer(binary.getRHS(), live);
  return true;
}

/// Takes every mention for a read, and every jump for one that may leave.
void Liveness::transferOpaque(const Stmt *statement, Set &live) {
  walkSyntax(statement, [&](const Stmt *part) {
    if (const VarDecl *variable = namedVariable(part)) {
      understood.insert(part);
      if (variable->hasLocalStorage())
        live.set(numberOf(variable));
    } else if (const auto *jump = dyn_cast<GotoStmt>(part)) {
      live |= before.lookup(jump->getLabel()->getStmt());
    } else if (isa<IndirectGotoStmt, GCCAsmStmt>(part)) {
      live |= atAnyLabel;
    } else if (isa<BreakStmt, ContinueStmt>(part)) {
      for (const Set &target : llvm::concat<Set>(breaks, continues))
        live |= target;
    }
    return true;
  });
}

} // namespace weft
