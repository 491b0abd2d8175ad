// Proves which parameter, variable or allocation each pointer derives from.
#include "frontend/Origins.h"

#include "frontend/Syntax.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace weft {

Origin originOfObject(const VarDecl *variable) {
  ASTContext &ast = variable->getASTContext();
  QualType type = variable->getType();
  if (type->isReferenceType())
    return {isa<ParmVarDecl>(variable) ? variable : nullptr,
            isa<ParmVarDecl>(variable) && type.isRestrictQualified()};
  // The caller may know the address of any other local of a C++ class.
  if (variable->hasLocalStorage())
    return {variable, type.isTriviallyCopyableType(ast)};
  for (const VarDecl *declaration : variable->redecls())
    if (declaration->isWeak() || declaration->hasAttr<AliasAttr>() ||
        declaration->hasAttr<AsmLabelAttr>())
      return {};
  return {variable->getCanonicalDecl(),
          type.isConstantStorage(ast, /*ExcludeCtor=*/false,
                                 /*ExcludeDtor=*/false)};
}

Origins::Origins(const FunctionDecl &function, const Uses &uses) : uses(uses) {
  for (const ParmVarDecl *parameter : function.parameters())
    if (parameter->getType()->isPointerType())
      merge(parameter, {parameter, parameter->getType().isRestrictQualified()});
  for (auto [pointer, value] : uses.pointers)
    derive(pointer, value);
  while (!changed.empty()) {
    const VarDecl *source = changed.pop_back_val();
    for (const VarDecl *pointer : derived.lookup(source))
      merge(pointer, of(source));
  }
}

void Origins::merge(const VarDecl *pointer, Origin origin) {
  if (!uses.isPlainLocal(pointer))
    origin = {};
  auto [known, isFirst] = origins.try_emplace(pointer, origin);
  if (!isFirst) {
    if (!known->second.key || known->second.key == origin.key)
      return;
    known->second = {};
  }
  changed.push_back(pointer);
}

static bool returnsFreshMemory(const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  const auto *fresh = callee ? callee->getAttr<RestrictAttr>() : nullptr;
  return fresh && !fresh->getDeallocator();
}

void Origins::derive(const VarDecl *pointer, const Expr *value) {
  value = value->IgnoreParens();
  if (const VarDecl *source = namedVariable(value);
      source && uses.isPlainLocal(source) && !source->isExceptionVariable())
    return derived[source].push_back(pointer);
  if (const auto *cast = dyn_cast<CastExpr>(value)) {
    if (cast->getCastKind() == CK_ArrayToPointerDecay)
      return deriveFromPlace(pointer, cast->getSubExpr());
    if (llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_BitCast},
                           cast->getCastKind()))
      return derive(pointer, cast->getSubExpr());
  } else if (const auto *unary = dyn_cast<UnaryOperator>(value)) {
    if (unary->getOpcode() == UO_AddrOf)
      return deriveFromPlace(pointer, unary->getSubExpr());
    if (unary->isIncrementDecrementOp())
      return derive(pointer, unary->getSubExpr());
  } else if (const auto *binary = dyn_cast<BinaryOperator>(value)) {
    if (binary->isAdditiveOp())
      return derive(pointer, binary->getLHS()->getType()->isPointerType()
                                 ? binary->getLHS()
                                 : binary->getRHS());
  } else if (const auto *choice = dyn_cast<ConditionalOperator>(value)) {
    derive(pointer, choice->getTrueExpr());
    return derive(pointer, choice->getFalseExpr());
  } else if (const auto *call = dyn_cast<CallExpr>(value)) {
    if (returnsFreshMemory(*call))
      return merge(pointer, {call, /*exclusive=*/true});
  }
  merge(pointer, {});
}

void Origins::deriveFromPlace(const VarDecl *pointer, const Expr *place) {
  place = place->IgnoreParens();
  if (const VarDecl *variable = namedVariable(place))
    return merge(pointer, originOfObject(variable));
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(place))
    return derive(pointer, element->getBase());
  if (const auto *unary = dyn_cast<UnaryOperator>(place);
      unary && unary->getOpcode() == UO_Deref)
    return derive(pointer, unary->getSubExpr());
  if (const auto *member = dyn_cast<MemberExpr>(place);
      member && isa<FieldDecl>(member->getMemberDecl()) &&
      !member->getMemberDecl()->getType()->isReferenceType())
    return member->isArrow() ? derive(pointer, member->getBase())
                             : deriveFromPlace(pointer, member->getBase());
  merge(pointer, {});
}

} // namespace weft
