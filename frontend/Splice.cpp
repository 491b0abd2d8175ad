// Puts the call of a kernel in front of the loop that it stands for.
//
//   { int sum'; int code = kernel(a, n, sum, &sum');
//     if (code == 0) LOOP
//     else { sum = sum'; if (code == 2) goto found; } }
#include "frontend/Splice.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace weft {
namespace {

class Splicer {
public:
  Splicer(FunctionDecl &host, SourceLocation at, const Signature &signature)
      : ast(host.getASTContext()), host(host), at(at), signature(signature) {}

  Stmt *splice(Stmt *loop, StringRef kernel) {
    SmallVector<Expr *> arguments;
    for (const Signature::Argument &argument : signature.arguments)
      arguments.push_back(evaluate(argument));
    auto addResult = [&](QualType type) {
      VarDecl *result = declare(passedType(type), nullptr);
      arguments.push_back(addressOf(mention(result)));
      return read(mention(result));
    };

    for (const DeclRefExpr *output : signature.outputs) {
      Expr *target = storageOf(copy(output));
      Expr *result = convert(addResult(target->getType()), target->getType());
      afterKernel.push_back(
          binary(BO_Assign, target, result, result->getType()));
    }
    Expr *returned = nullptr;
    if (!signature.returned.isNull())
      returned = convert(addResult(signature.returned), signature.returned);

    VarDecl *code = declare(ast.IntTy, call(kernel, arguments));
    for (auto [index, label] : llvm::enumerate(signature.exits)) {
      Stmt *jump = label
                       ? static_cast<Stmt *>(new (ast) GotoStmt(label, at, at))
                       : ReturnStmt::Create(ast, at, returned, nullptr);
      afterKernel.push_back(ifCodeIs(code, exit_code::firstJump + index, jump));
    }
    statements.push_back(
        ifCodeIs(code, exit_code::declined, loop, block(afterKernel)));
    return block(statements);
  }

private:
  Expr *evaluate(const Signature::Argument &argument) {
    if (argument.kind == Signature::Argument::Size)
      return new (ast) UnaryExprOrTypeTraitExpr(
          UETT_SizeOf, ast.getTrivialTypeSourceInfo(argument.type, at),
          ast.getSizeType(), at, at);
    const auto *variable = dyn_cast<DeclRefExpr>(argument.expr);
    Expr *expr = variable ? copy(variable) : const_cast<Expr *>(argument.expr);
    if (argument.kind == Signature::Argument::Address)
      expr = addressOf(expr);
    else if (argument.kind == Signature::Argument::Copy)
      expr = addressOf(standIn(variable));
    else if (variable)
      expr = read(storageOf(expr));
    return convert(expr, passedType(expr->getType()));
  }

  /// A copy of `variable`, which replaces it once the kernel has run.
  Expr *standIn(const DeclRefExpr *variable) {
    QualType type = variable->getType().getUnqualifiedType();
    VarDecl *other = declare(type, read(copy(variable)));
    if (!variable->getType().isConstQualified())
      afterKernel.push_back(
          binary(BO_Assign, copy(variable), read(mention(other)), type));
    return mention(other);
  }

  QualType passedType(QualType type) const {
    if (type->isPointerType())
      return ast.VoidPtrTy;
    if (type->hasBooleanRepresentation())
      return ast.UnsignedCharTy;
    if (const auto *enumeration = type->getAs<EnumType>())
      return enumeration->getDecl()->getIntegerType();
    return type.getCanonicalType().getUnqualifiedType();
  }

  /// A `_Bool` as a byte: Clang's own load of an unset one is undefined.
  Expr *storageOf(Expr *variable) {
    if (!variable->getType()->hasBooleanRepresentation())
      return variable;
    Expr *byte =
        convert(addressOf(variable), ast.getPointerType(ast.UnsignedCharTy));
    return UnaryOperator::Create(ast, byte, UO_Deref, ast.UnsignedCharTy,
                                 VK_LValue, OK_Ordinary, at, false, {});
  }

  Expr *call(StringRef name, ArrayRef<Expr *> arguments) {
    auto types = llvm::map_to_vector(
        arguments, [](const Expr *argument) { return argument->getType(); });
    QualType type = ast.getFunctionType(ast.IntTy, types, {});
    auto *kernel = FunctionDecl::Create(
        ast, ast.getTranslationUnitDecl(), at, at, &ast.Idents.get(name), type,
        ast.getTrivialTypeSourceInfo(type, at), SC_Extern);
    kernel->setParams(llvm::map_to_vector(types, [&](QualType parameter) {
      return ParmVarDecl::Create(ast, kernel, at, at, nullptr, parameter,
                                 nullptr, SC_None, nullptr);
    }));
    kernel->addAttr(AsmLabelAttr::CreateImplicit(ast, name, false));
    kernel->addAttr(NoThrowAttr::CreateImplicit(ast));
    hide(kernel);
    Expr *callee = cast(CK_FunctionToPointerDecay, mention(kernel),
                        ast.getPointerType(type));
    return CallExpr::Create(ast, callee, arguments, ast.IntTy, VK_PRValue, at,
                            {});
  }

  VarDecl *declare(QualType type, Expr *initializer) {
    auto *variable =
        VarDecl::Create(ast, &host, at, at, &ast.Idents.get("weft.result"),
                        type, ast.getTrivialTypeSourceInfo(type, at), SC_None);
    if (initializer)
      variable->setInit(initializer);
    hide(variable);
    statements.push_back(new (ast) DeclStmt(DeclGroupRef(variable), at, at));
    return variable;
  }

  void hide(Decl *declaration) {
    declaration->setImplicit();
    declaration->setIsUsed();
    declaration->addAttr(NoDebugAttr::CreateImplicit(ast));
  }

  Expr *mention(ValueDecl *declaration, bool captured = false) {
    return DeclRefExpr::Create(ast, {}, {}, declaration, captured, at,
                               declaration->getType().getNonReferenceType(),
                               VK_LValue);
  }

  /// The region's own `omp simd` captures variables too, but not for the call.
  Expr *copy(const DeclRefExpr *reference) {
    return mention(const_cast<ValueDecl *>(reference->getDecl()),
                   signature.inDirective &&
                       reference->refersToEnclosingVariableOrCapture());
  }

  Expr *cast(CastKind kind, Expr *operand, QualType type) {
    return ImplicitCastExpr::Create(ast, type.getUnqualifiedType(), kind,
                                    operand, nullptr, VK_PRValue, {});
  }

  Expr *read(Expr *place) {
    return cast(CK_LValueToRValue, place, place->getType());
  }

  Expr *convert(Expr *value, QualType type) {
    CastKind kind = type->isPointerType()              ? CK_BitCast
                    : type->isRealFloatingType()       ? CK_NoOp
                    : type->hasBooleanRepresentation() ? CK_IntegralToBoolean
                                                       : CK_IntegralCast;
    return cast(kind, value, type);
  }

  Expr *addressOf(Expr *place) {
    return UnaryOperator::Create(ast, place, UO_AddrOf,
                                 ast.getPointerType(place->getType()),
                                 VK_PRValue, OK_Ordinary, at, false, {});
  }

  Expr *binary(BinaryOperatorKind kind, Expr *lhs, Expr *rhs, QualType type) {
    return BinaryOperator::Create(ast, lhs, rhs, kind, type, VK_PRValue,
                                  OK_Ordinary, at, {});
  }

  Stmt *ifCodeIs(VarDecl *code, int value, Stmt *then,
                 Stmt *otherwise = nullptr) {
    Expr *literal = IntegerLiteral::Create(
        ast, ast.MakeIntValue(value, ast.IntTy), ast.IntTy, at);
    Expr *test = binary(BO_EQ, read(mention(code)), literal,
                        ast.getLogicalOperationType());
    return IfStmt::Create(ast, at, IfStatementKind::Ordinary, nullptr, nullptr,
                          test, at, at, then, at, otherwise);
  }

  Stmt *block(ArrayRef<Stmt *> body) {
    return CompoundStmt::Create(ast, body, {}, at, at);
  }

  ASTContext &ast;
  FunctionDecl &host;
  SourceLocation at;
  const Signature &signature;
  SmallVector<Stmt *> statements, afterKernel;
};

} // namespace

Stmt *spliceKernel(FunctionDecl &host, Stmt *loop, SourceLocation keyword,
                   StringRef kernel, const Signature &signature) {
  return Splicer(host, keyword, signature).splice(loop, kernel);
}

} // namespace weft
