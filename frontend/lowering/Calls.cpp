// Inlines calls to the functions that Clang itself may inline.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

#include "clang/AST/ASTLambda.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/CodeGenOptions.h"

using namespace clang;
using mlir::Value;

namespace weft {

Value Lowering::callValue(const CallExpr *invocation, QualType type) {
  // These are casts, and Clang does not instantiate them.
  if (llvm::is_contained(
          {Builtin::BImove, Builtin::BIforward, Builtin::BIas_const},
          invocation->getBuiltinCallee()))
    return type->isReferenceType() ? place(invocation->getArg(0)).address
                                   : value(invocation->getArg(0));
  if (isBuiltin(invocation) && !type->isReferenceType())
    return builtin(invocation);
  std::optional<Place> result;
  if (!type->isVoidType())
    result = allocate(type.getUnqualifiedType(), "");
  call(invocation, result);
  return result ? load(*result) : Value();
}

void Lowering::call(const CallExpr *invocation, std::optional<Place> result) {
  const FunctionDecl *callee = invocation->getDirectCallee();
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
  ArrayRef<const Expr *> arguments(invocation->getArgs(),
                                   invocation->getNumArgs());
  const auto *symbol = dyn_cast<CXXOperatorCallExpr>(invocation);
  const Expr *object = nullptr;
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(invocation))
    object = member->getImplicitObjectArgument();
  else if (symbol && method && method->isImplicitObjectMemberFunction())
    object = arguments.consume_front();
  else if (invocation->getCallee()->HasSideEffects(ast))
    callee = nullptr;
  if (!callee || (method && method->isVirtual()))
    return refuse("Call",
                  "the target of '" + sourceText(invocation) + "' is not known",
                  "call a function by its name");

  if (object && method->isTrivial() && symbol &&
      symbol->getOperator() == OO_Equal && !method->getParent()->isUnion()) {
    Place target = assignAggregate(object, arguments.front());
    return store(target.address, *result);
  }
  // C++ evaluates these operands from right to left.
  if (symbol && symbol->isAssignmentOp() &&
      llvm::any_of(invocation->arguments(), [&](const Expr *operand) {
        return operand->HasSideEffects(ast, /*IncludePossibleEffects=*/false);
      }))
    return refuseConstruct(invocation);

  Frame inner{inlinable(callee, arguments)};
  if (obstacle)
    return;
  inner.result = result;
  if (object)
    inner.self = object->getType()->isPointerType() ? value(object)
                                                    : place(object).address;
  // A lambda's `this` is not its closure.
  if (isLambdaCallOperator(callee))
    inner.self = {};
  inlineBody(std::move(inner), arguments);
}

void Lowering::construct(const Place &target, const CXXConstructExpr *call) {
  const CXXConstructorDecl *constructor = call->getConstructor();
  if (call->requiresZeroInitialization())
    fillWithZeros(target);
  if (constructor->isTrivial()) {
    if (constructor->isCopyOrMoveConstructor())
      copy(target, place(call->getArg(0)));
    return;
  }
  const CXXRecordDecl *record = constructor->getParent();
  if (target.type->isArrayType() || record->isDynamicClass())
    return refuseConstruct(call);
  if (call->isElidable() && ast.getLangOpts().ElideConstructors)
    return refuseConstruct(call);
  ArrayRef<const Expr *> arguments(call->getArgs(), call->getNumArgs());
  Frame inner{inlinable(constructor, arguments)};
  inner.self = target.address;
  if (!obstacle)
    inlineBody(std::move(inner), arguments);
}

static bool mayBeReplaced(const FunctionDecl &definition) {
  return definition.isWeak() ||
         (definition.getLangOpts().SemanticInterposition &&
          definition.isExternallyVisible() && !definition.isInlined() &&
          definition.getVisibility() == DefaultVisibility);
}

static bool mayInline(const FunctionDecl &definition,
                      const CodeGenOptions &options) {
  if (definition.hasAttr<AlwaysInlineAttr>())
    return true;
  return options.getInlining() == CodeGenOptions::NormalInlining ||
         (options.getInlining() == CodeGenOptions::OnlyHintInlining &&
          definition.isInlined());
}

/// A call without a prototype may pass anything.
static bool argumentsFit(const FunctionDecl &definition,
                         ArrayRef<const Expr *> arguments,
                         const ASTContext &ast) {
  return !definition.isVariadic() &&
         llvm::equal(definition.parameters(), arguments,
                     [&](const ParmVarDecl *parameter, const Expr *argument) {
                       QualType type = parameter->getType();
                       return type->isReferenceType() ||
                              (type->isPointerType() &&
                               argument->getType()->isPointerType()) ||
                              ast.hasSameUnqualifiedType(type,
                                                         argument->getType());
                     });
}

/// The definition of `callee`; refuses one that cannot be inlined.
const FunctionDecl *Lowering::inlinable(const FunctionDecl *callee,
                                        ArrayRef<const Expr *> arguments) {
  const FunctionDecl *definition = nullptr;
  auto reject = [&](StringRef why, StringRef remedy) {
    refuse("Call", "it calls '" + callee->getNameAsString() + "', which " + why,
           remedy);
    return definition;
  };
  if (!callee->getBody(definition)) {
    const LangOptions &language = ast.getLangOpts();
    bool isDemoted = callee->getIdentifier() && !callee->getBuiltinID() &&
                     (language.NoBuiltin || language.NoMathBuiltin ||
                      language.isNoBuiltinFunc(callee->getName()));
    return reject("is not defined in this file",
                  isDemoted
                      ? "define it here, or if it is a standard function, "
                        "build without -fno-builtin and -ffreestanding"
                      : "define it here, or move the call out of the loop");
  }
  const FunctionDecl *latest = definition->getMostRecentDecl();
  if (latest->hasAttr<NoInlineAttr>() || latest->hasAttr<OptimizeNoneAttr>() ||
      latest->hasAttr<NakedAttr>())
    return reject("must not be inlined", "remove its attribute");
  if (latest->hasAttr<TargetAttr>() || latest->isMultiVersion())
    return reject("chooses its own target", "write it as plain scalar code");
  if (mayBeReplaced(*latest))
    return reject("the linker may replace", "make it 'static'");
  if (!mayInline(*latest, file.options))
    return reject("the options forbid to inline",
                  "build without -fno-inline and -fno-inline-functions");
  if (!argumentsFit(*definition, arguments, ast))
    return reject("does not declare these arguments",
                  "give it a prototype with fixed parameters");
  for (const Frame *outer = frame; outer; outer = outer->caller)
    if (outer->function == definition)
      return reject("is recursive", "write the recursion as a loop");
  if (frame->depth >= limits::inlineDepth)
    refuseSize("its calls are nested too deeply");
  return definition;
}

void Lowering::inlineBody(Frame callee, ArrayRef<const Expr *> arguments) {
  callee.caller = frame;
  callee.depth = frame->depth + 1;
  for (auto [parameter, argument] :
       llvm::zip(callee.function->parameters(), arguments)) {
    QualType type = parameter->getType();
    if (type->isReferenceType()) {
      callee.addresses[parameter] = place(argument).address;
      continue;
    }
    if (type.isDestructedType())
      refuse("Cleanup", "'" + sourceText(argument) + "' needs a cleanup",
             "pass it by reference");
    Place slot = allocate(type, parameter->getName());
    initialize(slot, argument);
    callee.addresses[parameter] = slot.address;
  }

  llvm::SaveAndRestore inCallee(frame, &callee);
  llvm::SaveAndRestore inScope(scope, ir.getInsertionBlock());
  llvm::SaveAndRestore notInSimd(inSimdDirective, false);
  for (const ParmVarDecl *parameter : callee.function->parameters())
    bindLengths(parameter->getOriginalType());
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(callee.function))
    initializeMembers(constructor);
  callee.returnTarget = &jumps.open();
  statement(callee.function->getBody());
  jumps.land(*callee.returnTarget);
}

void Lowering::initializeMembers(const CXXConstructorDecl *constructor) {
  Place object =
      placeAt(frame->self, constructor->getFunctionObjectParameterType());
  for (const CXXCtorInitializer *member : constructor->inits()) {
    const Expr *initializer = member->getInit();
    if (const auto *given = dyn_cast<CXXDefaultInitExpr>(initializer))
      initializer = given->getExpr();
    if (member->isMemberInitializer())
      initialize(fieldPlace(object, member->getMember()), initializer);
    else
      refuseConstruct(initializer);
  }
}

} // namespace weft
