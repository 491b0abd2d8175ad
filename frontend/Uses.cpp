// How a function uses its variables and labels, wherever it does so.
#include "frontend/Uses.h"

#include "frontend/Syntax.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace weft {
namespace {

/// Each parent vouches for the lvalues that it only reads or writes. A variable
/// with a mention that nobody vouches for escapes.
class UseFinder : public ConstDynamicRecursiveASTVisitor {
public:
  UseFinder() { ShouldVisitImplicitCode = true; }

  Uses finish() && {
    for (const DeclRefExpr *reference : uses.references) {
      const VarDecl *variable = namedVariable(reference);
      if (uses.writes.contains(reference))
        uses.assigned.insert(variable);
      else if (!reads.contains(reference) &&
               reference->isNonOdrUse() != NOUR_Unevaluated)
        uses.escaping.insert(variable);
    }
    return std::move(uses);
  }

  bool VisitDeclRefExpr(const DeclRefExpr *reference) override {
    const VarDecl *variable = namedVariable(reference);
    if (variable && variable->hasLocalStorage())
      uses.references.push_back(reference);
    uses.callsSetjmp |= reference->getDecl()->hasAttr<ReturnsTwiceAttr>() ||
                        (reference->getDecl()->getIdentifier() &&
                         reference->getDecl()->getName() == "__builtin_setjmp");
    return true;
  }

  bool VisitVarDecl(const VarDecl *variable) override {
    if (variable->hasInit() && !isa<ParmVarDecl>(variable))
      notePointer(variable, variable->getInit());
    return true;
  }

  bool VisitStmt(const Stmt *statement) override {
    uses.hasAssembly |= isa<AsmStmt>(statement);
    if (isa<CompoundStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, IfStmt,
            SwitchStmt, SwitchCase, LabelStmt, AttributedStmt,
            UnaryExprOrTypeTraitExpr>(statement) ||
        (isa<ExprWithCleanups, ConditionalOperator>(statement) &&
         reads.contains(statement)))
      for (const Stmt *child : statement->children())
        read(child);
    return true;
  }

  bool VisitExpr(const Expr *expr) override {
    // The alternatives that are not chosen are never evaluated.
    if (isa<GenericSelectionExpr, ChooseExpr>(expr))
      for (const Stmt *child : expr->children())
        if (cast<Expr>(child)->IgnoreParens() != expr->IgnoreParens())
          read(child);
    return true;
  }

  /// A length is kept here as it was written, without its conversion.
  bool VisitVariableArrayTypeLoc(VariableArrayTypeLoc array) override {
    read(array.getSizeExpr());
    return true;
  }

  bool VisitCastExpr(const CastExpr *cast) override {
    CastKind kind = cast->getCastKind();
    if (kind == CK_LValueToRValue || kind == CK_ToVoid ||
        (kind == CK_NoOp && reads.contains(cast)))
      read(cast->getSubExpr());
    if (kind == CK_ArrayToPointerDecay)
      takeAddress(cast->getSubExpr());
    return true;
  }

  bool VisitUnaryOperator(const UnaryOperator *unary) override {
    if (unary->isIncrementDecrementOp())
      write(unary, unary->getSubExpr());
    if (unary->getOpcode() == UO_AddrOf)
      takeAddress(unary->getSubExpr());
    return true;
  }

  bool VisitBinaryOperator(const BinaryOperator *binary) override {
    if (binary->isAssignmentOp())
      write(binary, binary->getLHS());
    if (binary->getOpcode() == BO_Assign)
      notePointer(namedVariable(binary->getLHS()->IgnoreParens()),
                  binary->getRHS());
    if (binary->isCommaOp()) {
      read(binary->getLHS());
      if (reads.contains(binary))
        read(binary->getRHS());
    }
    return true;
  }

  bool VisitGotoStmt(const GotoStmt *jump) override {
    ++uses.labels[jump->getLabel()];
    return true;
  }

  bool VisitAddrLabelExpr(const AddrLabelExpr *address) override {
    ++uses.labels[address->getLabel()];
    return true;
  }

  bool VisitOMPExecutableDirective(
      const OMPExecutableDirective *directive) override {
    for (const OMPClause *clause : directive->clauses())
      for (const Stmt *item : clause->children()) {
        if (isa<OMPSharedClause, OMPPrivateClause, OMPFirstprivateClause>(
                clause))
          read(item);
        else if (isa<OMPLastprivateClause, OMPReductionClause>(clause) &&
                 !cast<Expr>(item)->getType()->isPointerType())
          uses.writes.insert(item);
      }
    // A task may still use what it captures after its directive has ended.
    OpenMPDirectiveKind kind = directive->getDirectiveKind();
    if (!directive->hasAssociatedStmt() || isOpenMPTaskingDirective(kind) ||
        isOpenMPTargetExecutionDirective(kind))
      return true;
    for (const auto *captured =
             dyn_cast<CapturedStmt>(directive->getAssociatedStmt());
         captured;
         captured = dyn_cast<CapturedStmt>(captured->getCapturedStmt()))
      for (const Expr *capture : captured->capture_inits())
        read(capture);
    return true;
  }

private:
  void read(const Stmt *operand) {
    if (const auto *expr = dyn_cast_or_null<Expr>(operand))
      reads.insert(expr->IgnoreParens());
  }

  /// In C++, `update` is an lvalue through which `target` may yet escape.
  void write(const Expr *update, const Expr *target) {
    if (update->isPRValue() || reads.contains(update))
      uses.writes.insert(target->IgnoreParens());
  }

  /// The base of a subscript has had its own address taken, if it is an array.
  void takeAddress(const Stmt *place) {
    if (const auto *member = dyn_cast<MemberExpr>(place);
        member && member->isArrow())
      return;
    if (const auto *reference = dyn_cast<DeclRefExpr>(place))
      uses.addressed.insert(namedVariable(reference));
    for (const Stmt *child : place->children())
      if (child && !isa<ArraySubscriptExpr>(place))
        takeAddress(child);
  }

  void notePointer(const VarDecl *variable, const Expr *value) {
    if (variable && variable->getType()->isPointerType())
      uses.pointers.emplace_back(variable, value);
  }

  Uses uses;
  llvm::DenseSet<const Stmt *> reads;
};

} // namespace

bool Uses::isPlainLocal(const VarDecl *variable) const {
  QualType type = variable->getType();
  return variable->hasLocalStorage() && type->isScalarType() &&
         !type.isVolatileQualified() && !escaping.contains(variable) &&
         !variable->hasAttr<CleanupAttr>() && !variable->hasAttr<BlocksAttr>();
}

bool Uses::isPlainRecord(const VarDecl *variable) const {
  constexpr int64_t largest = 128;
  const ASTContext &ast = variable->getASTContext();
  const LangOptions &language = ast.getLangOpts();
  const RecordDecl *record = variable->getType()->getAsRecordDecl();
  // Each of these can reach a variable without a `&`.
  return !language.CPlusPlus && language.OpenMP == 0 && !language.Blocks &&
         record && variable->hasLocalStorage() && !variable->hasAttrs() &&
         !addressed.contains(variable) && !hasAssembly &&
         !record->hasVolatileMember() &&
         !variable->getType().isVolatileQualified() &&
         ast.getTypeSizeInChars(variable->getType()).getQuantity() <= largest;
}

Uses findUses(const FunctionDecl &function) {
  UseFinder finder;
  finder.TraverseDecl(&function);
  return std::move(finder).finish();
}

} // namespace weft
