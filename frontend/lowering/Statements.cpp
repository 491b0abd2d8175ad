// Lowers blocks, declarations, branches and jumps.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

using namespace clang;
using mlir::Value;

namespace weft {

void Lowering::statement(const Stmt *node) {
  if (!node || isa<NullStmt>(node))
    return;
  if (const auto *label = dyn_cast<LabelStmt>(node)) {
    if (Jumps::Target *target = frame->labels.lookup(label->getDecl())) {
      frame->labels.erase(label->getDecl());
      jumps.land(*target);
    }
    if (Visit visit{*this, node})
      statement(label->getSubStmt());
    return;
  }
  Visit visit(*this, node);
  if (!visit || !jumps.resume())
    return;
  if (std::optional<SourceLoop> loop = matchLoop(node))
    loopStatement(*loop);
  else if (const auto *expr = dyn_cast<Expr>(node))
    discard(expr);
  else if (const auto *block = dyn_cast<CompoundStmt>(node))
    sequence({block->body_begin(), block->body_end()});
  else if (const auto *declarations = dyn_cast<DeclStmt>(node))
    for (const Decl *declaration : declarations->decls())
      define(declaration);
  else if (const auto *branch = dyn_cast<IfStmt>(node))
    ifStatement(branch);
  else if (const auto *choice = dyn_cast<SwitchStmt>(node))
    switchStatement(choice);
  else if (isa<BreakStmt>(node))
    jumpTo(frame->breakTarget);
  else if (isa<ContinueStmt>(node))
    jumpTo(frame->continueTarget);
  else if (const auto *jump = dyn_cast<GotoStmt>(node))
    gotoStatement(jump);
  else if (const auto *exit = dyn_cast<ReturnStmt>(node))
    returnStatement(exit);
  else if (const auto *attributed = dyn_cast<AttributedStmt>(node);
           attributed && checkAttributes(attributed->getAttrs()))
    statement(attributed->getSubStmt());
  else
    refuseConstruct(node);
}

bool Lowering::checkAttributes(ArrayRef<const Attr *> attributes) {
  for (const Attr *attribute : attributes)
    if (!isa<LoopHintAttr, FallThroughAttr, LikelyAttr, UnlikelyAttr,
             CodeAlignAttr, AlwaysInlineAttr, CXXAssumeAttr>(attribute))
      refuse("Construct",
             Twine("a statement is marked '") + attribute->getSpelling() + "'",
             "remove the attribute");
  return !obstacle;
}

void Lowering::sequence(ArrayRef<Stmt *> statements) {
  if (statements.size() > limits::regionSize)
    return refuseSize("it is too large");
  llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
  declareAll(statements);
  for (const Stmt *node : statements)
    for (const auto *label = dyn_cast<LabelStmt>(node); label;
         label = dyn_cast<LabelStmt>(label->getSubStmt()))
      frame->labels[label->getDecl()] = &jumps.open();
  for (const Stmt *node : statements)
    statement(node);
}

/// A jump may pass a declaration, so a block's slots all come at its start.
void Lowering::declareAll(ArrayRef<Stmt *> statements) {
  for (const Stmt *node : statements)
    if (const auto *declarations =
            dyn_cast<DeclStmt>(node->stripLabelLikeStatements()))
      for (const Decl *declaration : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration))
          declare(variable);
}

void Lowering::declare(const VarDecl *variable) {
  QualType type = variable->getType();
  auto &slots = type->isReferenceType() ? frame->references : frame->addresses;
  if (!variable->hasLocalStorage() || slots.contains(variable) || obstacle)
    return;
  llvm::SaveAndRestore at(ir.location, locate(variable->getLocation()));
  if (variable->hasAttr<CleanupAttr>() || variable->hasAttr<BlocksAttr>() ||
      variable->needsDestruction(ast))
    refuse("Cleanup", "'" + variable->getName() + "' needs a cleanup",
           "declare it outside the loop");
  Place slot = allocate(type, variable->getName());
  auto alloca = slot.address.getDefiningOp<AllocaOp>();
  alloca.setAlignment(std::max<uint64_t>(
      alloca.getAlignment(), ast.getDeclAlign(variable).getQuantity()));
  slots[variable] = slot.address;
  if (isAggregate(type))
    namesInMemory.insert(variable->getName());
}

void Lowering::define(const Decl *declaration) {
  if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
    return bindLengths(alias->getUnderlyingType());
  const auto *variable = dyn_cast<VarDecl>(declaration);
  if (!variable)
    return;
  QualType type = variable->getType();
  bindLengths(type);
  declare(variable);
  if (variable->isStaticLocal() && ast.getLangOpts().CPlusPlus &&
      ((variable->hasInit() && !variable->hasConstantInitialization()) ||
       variable->needsDestruction(ast)))
    refuse("Variable",
           "'" + variable->getName() + "' is initialized on first use",
           "declare it outside the loop");
  if (!variable->hasLocalStorage() || obstacle)
    return;

  Value address = type->isReferenceType() ? frame->references[variable]
                                          : frame->addresses[variable];
  Place slot = slotPlace(address, type, variable->getName());
  using Fill = LangOptions::TrivialAutoVarInitKind;
  Fill fill = ast.getLangOpts().getTrivialAutoVarInit();
  if (fill == Fill::Zero && (!variable->hasInit() || isAggregate(type)))
    fillWithZeros(slot);
  if (variable->hasInit())
    initialize(slot, variable->getInit());
  else if (fill == Fill::Pattern)
    refuse("Variable",
           "'" + variable->getName() + "' is to be filled with a pattern",
           "give it an initializer");
}

void Lowering::ifStatement(const IfStmt *branch) {
  if (branch->isConsteval())
    return statement(branch->isNegatedConsteval() ? branch->getThen()
                                                  : branch->getElse());
  statement(branch->getInit());
  statement(branch->getConditionVariableDeclStmt());
  if (std::optional<bool> known = foldCondition(branch->getCond()))
    return statement(*known ? branch->getThen() : branch->getElse());
  jumps.branch(
      condition(branch->getCond()), [&] { statement(branch->getThen()); },
      [&] { statement(branch->getElse()); });
}

void Lowering::jumpTo(Jumps::Target *target) {
  if (!target)
    return refuse("Jump", "a jump leaves the loop's own condition or step",
                  "move it into the loop's body");
  if (jumps.inFlight() >= limits::pendingJumps)
    return refuseSize("it has too many jumps");
  jumps.jump(*target);
}

void Lowering::gotoStatement(const GotoStmt *jump) {
  LabelDecl *label = jump->getLabel();
  if (Jumps::Target *target = frame->labels.lookup(label))
    jumpTo(target);
  else if (frame->caller || labelsInside.contains(label))
    refuse("Jump",
           "'goto " + label->getName() + "' goes backward or into a block",
           "write it as a loop or an 'if'");
  else
    leave(label);
}

void Lowering::returnStatement(const ReturnStmt *exit) {
  QualType type = frame->function->getReturnType();
  const Expr *returned = exit->getRetValue();
  if (!frame->caller && !type->isVoidType()) {
    if (!returned || !type->isScalarType())
      return refuse("Return", "it returns what is not a number or a pointer",
                    "'break', and return after the loop");
    if (!frame->result) {
      llvm::SaveAndRestore inEntry(scope, prologueEnd->getBlock());
      frame->result = allocate(type, "return");
    }
  }
  if (returned && frame->result)
    initialize(*frame->result, returned);
  else if (returned)
    discard(returned);
  if (frame->caller)
    jumpTo(frame->returnTarget);
  else
    leave(nullptr);
}

/// `({ ...; last; })`. Like Clang, this passes the value through a slot.
Value Lowering::statementExpression(const StmtExpr *expr) {
  const CompoundStmt *block = expr->getSubStmt();
  ArrayRef<Stmt *> statements(block->body_begin(), block->body_end());
  const Expr *last = nullptr;
  std::optional<Place> result;
  if (!expr->getType()->isVoidType()) {
    last = dyn_cast<Expr>(statements.back());
    if (!last) {
      refuseConstruct(expr);
      return placeholder(expr->getType());
    }
    statements = statements.drop_back();
    result = allocate(expr->getType(), "");
  }
  size_t mark = jumps.inFlight();
  sequence(statements);
  if (jumps.isInFlightSince(mark))
    refuse("Jump", "a jump leaves a statement expression",
           "write it as a statement of the loop");
  if (!last)
    return {};
  initialize(*result, last);
  return load(*result);
}

} // namespace weft
