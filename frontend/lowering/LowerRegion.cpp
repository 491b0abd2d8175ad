// A region's boundary: what its kernel is given, and how it hands control back.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;

namespace weft {

using Argument = Signature::Argument;

Lowering::Lowering(const SourceFile &file, const Host &host,
                   const Threading &threading)
    : file(file), ast(file.ast), host(host), threading(threading),
      ir(&file.client.context()), hostFrame{&host.function} {
  ir.getContext()
      ->loadDialect<WeftDialect, arith::ArithDialect, mlir::func::FuncDialect,
                    mlir::math::MathDialect, mlir::scf::SCFDialect>();
  region.signature.inDirective = threading.inDirective;
}

std::variant<LoweredRegion, Obstacle> Lowering::lower(const SourceLoop &loop,
                                                      StringRef name) {
  root = &loop;
  ir.location = locate(loop.statement->getBeginLoc());
  region.module = mlir::ModuleOp::create(ir.location);
  ir.setInsertionPointToEnd(region.module->getBody());
  function = ir.emit<mlir::func::FuncOp>(name, ir.getFunctionType({}, {}));
  scope = function.addEntryBlock();
  ir.setInsertionPointToEnd(scope);
  prologueEnd =
      ir.constant(ir.getI32Type(), exit_code::finished).getDefiningOp();
  regionEnd = &jumps.open();

  survey(loop);
  if (!obstacle)
    loopStatement(loop);
  if (obstacle)
    return *obstacle;
  emitResults();
  jumps.tidy(function);
  return std::move(region);
}

/// Finds the variables that the region assigns, and the labels that it holds.
void Lowering::survey(const SourceLoop &loop) {
  llvm::DenseMap<const LabelDecl *, unsigned> gotos;
  SmallVector<const LabelDecl *> labels;
  unsigned nodes = 0;
  bool fits = walkSyntax(loop.statement, [&](const Stmt *node) {
    if (const auto *jump = dyn_cast<GotoStmt>(node))
      ++gotos[jump->getLabel()];
    else if (const auto *label = dyn_cast<LabelStmt>(node))
      labels.push_back(label->getDecl());
    else if (host.uses.writes.contains(node))
      assignedInside.insert(namedVariable(node));
    return ++nodes <= limits::regionSize;
  });
  if (!fits)
    return refuseSize("it is too large");
  labelsInside.insert_range(labels);
  for (const LabelDecl *label : labels) {
    llvm::SaveAndRestore at(ir.location, locate(label->getLocation()));
    if (gotos.lookup(label) != host.uses.labels.lookup(label))
      refuse("Jump",
             "its label '" + label->getName() + "' is entered from outside",
             "enter the loop only at its start");
  }
}

Value Lowering::addArgument(Argument argument, mlir::Type type, StringRef name,
                            Origin origin, std::optional<int64_t> objectBytes) {
  mlir::NamedAttrList facts;
  if (origin.key) {
    auto number = originNumbers.try_emplace(origin.key, originNumbers.size());
    facts.set(attr::origin, ir.getI64IntegerAttr(number.first->second));
    if (objectBytes)
      facts.set(attr::object, ir.getI64IntegerAttr(*objectBytes));
    if (origin.exclusive)
      facts.set(attr::exclusive, ir.getUnitAttr());
  }
  region.signature.arguments.push_back(argument);
  unsigned index = function.getNumArguments();
  // Only a function type that cannot be rebuilt makes this fail.
  (void)function.insertArgument(
      index, type, facts.getDictionary(ir.getContext()), ir.named(name));
  return function.getArgument(index);
}

Place Lowering::outerVariable(const DeclRefExpr *reference) {
  const VarDecl *variable = namedVariable(reference);
  bool isCaptured = reference->refersToEnclosingVariableOrCapture();
  // Assigning a copy back would be a store that other threads could see.
  bool isSharedTarget =
      threading.isShared(variable) && assignedInside.contains(variable);
  StringRef problem;
  if (variable->hasLocalStorage() && frame->caller)
    problem = "' is captured by a lambda";
  else if (variable->getStorageClass() == SC_Register &&
           variable->hasAttr<AsmLabelAttr>())
    problem = "' lives in a named register";
  else if (variable->getTLSKind() == VarDecl::TLS_Dynamic ||
           (ast.getLangOpts().CPlusPlus && variable->isStaticLocal() &&
            variable->hasInit() && !variable->hasConstantInitialization()))
    problem = "' is initialized when it is first used";
  else if (inSimdDirective && isCaptured &&
           (isSharedTarget || !variable->hasLocalStorage()))
    problem = "' is shared outside 'omp simd' and private inside";
  else if (reference->isNonOdrUse() &&
           (variable->hasLocalStorage()
                ? threading.inDirective
                : variable->isStaticDataMember() ||
                      variable->getTemplateInstantiationPattern()))
    problem = "' is a constant that may have no storage";
  if (!problem.empty()) {
    refuse("Variable", "'" + variable->getName() + problem,
           "use an ordinary local variable in the loop");
    return placeAt(ir.bytes(0), reference->getType());
  }

  if (host.uses.isPlainLocal(variable) && !isSharedTarget)
    return passByValue(reference);
  namesInMemory.insert(variable->getName());
  Place object =
      placeAt(passByAddress(reference, isCaptured && threading.inDirective),
              reference->getType());
  if (!variable->getType()->isReferenceType())
    object.alignment = ast.getDeclAlign(variable);
  return object;
}

Place Lowering::passByValue(const DeclRefExpr *reference) {
  const VarDecl *variable = namedVariable(reference);
  if (const auto *known = byValue.find(variable); known != byValue.end())
    return known->second.second;

  mlir::OpBuilder::InsertionGuard guard(ir);
  llvm::SaveAndRestore inEntry(scope, prologueEnd->getBlock());
  llvm::SaveAndRestore at(ir.location, locate(variable->getLocation()));
  ir.setInsertionPoint(prologueEnd);
  Place slot = allocate(variable->getType(), variable->getName());
  byValue.insert({variable, {reference, slot}});
  if (isFixedExpression(reference, /*allowUnknowns=*/false)) {
    Value constant = fold(variable->getInit());
    store(constant ? constant : value(variable->getInit()), slot);
  } else if (!assignedInside.contains(variable) ||
             host.liveness.isLiveBefore(root->statement, variable)) {
    storeBits(addArgument({Argument::Value, reference},
                          storedType(typeOf(variable->getType())),
                          variable->getName(), host.origins.of(variable)),
              slot);
  }
  return slot;
}

/// How much of an object of `type` can be read, or 0 if that is not known.
static int64_t readableBytes(QualType type, const ASTContext &ast) {
  if (type->isIncompleteType() || !type->isConstantSizeType())
    return 0;
  const RecordDecl *record = type->getAsRecordDecl();
  return record && record->hasFlexibleArrayMember()
             ? 0
             : ast.getTypeSizeInChars(type).getQuantity();
}

/// OpenMP may capture a global to stand for a thread's copy of it.
Value Lowering::passByAddress(const DeclRefExpr *reference, bool isCaptured) {
  const VarDecl *variable = namedVariable(reference);
  bool mayBeCopy = isCaptured && !variable->hasLocalStorage();
  Value &address = passed[{variable->getCanonicalDecl(), mayBeCopy}];
  if (address)
    return address;
  std::optional<int64_t> bytes;
  if (!variable->getType()->isReferenceType())
    bytes = readableBytes(variable->getType(), ast);
  // A copy that a clause makes of part of an array is smaller than the array.
  bool isCopy = mayBeCopy || llvm::is_contained(threading.privates, nullptr);
  address = addArgument(
      {host.uses.isPlainRecord(variable) ? Argument::Copy : Argument::Address,
       reference},
      ir.getI64Type(), variable->getName(),
      isCopy ? Origin() : originOfObject(variable), bytes);
  return address;
}

/// Equal strings may share storage, so all have one origin and none is an
/// object.
Value Lowering::stringAddress(const clang::StringLiteral *literal) {
  Value &address = passed[{literal, 0}];
  if (!address)
    address = addArgument({Argument::Address, literal}, ir.getI64Type(),
                          sourceText(literal), {&ast, /*exclusive=*/true});
  return address;
}

Value Lowering::outerThis(const CXXThisExpr *self) {
  if (!hostFrame.self)
    hostFrame.self = addArgument({Argument::Value, self}, ir.getI64Type(),
                                 "this", {&host.function});
  return hostFrame.self;
}

/// The bytes in an array whose length was settled before the region.
Value Lowering::outerArraySize(const VariableArrayType *type) {
  Value &bytes = passed[{type->getSizeExpr(), 0}];
  QualType array(type, 0);
  if (!bytes)
    bytes = addArgument({Argument::Size, nullptr, array}, ir.getI64Type(),
                        "sizeof(" + array.getAsString() + ")");
  return bytes;
}

/// Whether `expr` has one value throughout the host. Without `allowUnknowns`,
/// that value must follow from constants alone.
bool Lowering::isFixedExpression(const Expr *expr, bool allowUnknowns,
                                 unsigned depth) const {
  constexpr unsigned deepest = 6;
  if (depth > deepest || !scalarType(expr->getType(), ast, ir.getContext()))
    return false;
  auto isFixed = [&](const Expr *operand) {
    return isFixedExpression(operand, allowUnknowns, depth + 1);
  };
  expr = expr->IgnoreParens();
  if (const VarDecl *variable = namedVariable(expr);
      variable && variable->hasLocalStorage())
    return host.uses.isFixed(variable) &&
           (allowUnknowns ||
            (!isa<ParmVarDecl>(variable) && variable->hasInit() &&
             isFixed(variable->getInit())));
  if (const auto *cast = dyn_cast<ImplicitCastExpr>(expr);
      cast && cast->getType()->isArithmeticType() &&
      isFixedExpression(cast->getSubExpr(), allowUnknowns, depth))
    return true;
  if (const auto *binary = dyn_cast<BinaryOperator>(expr);
      binary && binary->getType()->isIntegerType() &&
      (binary->isAdditiveOp() || binary->isMultiplicativeOp() ||
       binary->isShiftOp() || binary->isBitwiseOp()))
    return isFixed(binary->getLHS()) && isFixed(binary->getRHS());
  return evaluate(expr).has_value();
}

/// Jumps out of the region: to `label`, or without one, out of the host.
void Lowering::leave(LabelDecl *label) {
  SmallVector<LabelDecl *> &labels = region.signature.exits;
  size_t index = llvm::find(labels, label) - labels.begin();
  if (index == labels.size()) {
    labels.push_back(label);
    exits.push_back(&jumps.openBeside(*regionEnd));
  }
  jumpTo(exits[index]);
}

void Lowering::emitResults() {
  Signature &signature = region.signature;
  ir.restoreInsertionPoint(regionEnd->end);
  Value code = prologueEnd->getResult(0);
  for (auto [index, exit] : llvm::enumerate(exits))
    code = ir.emit<arith::SelectOp>(
        jumps.wasTaken(*exit),
        ir.constant(ir.getI32Type(), exit_code::firstJump + index), code);

  SmallVector<Value> results = {code};
  for (auto &[variable, kept] : byValue) {
    auto isLiveAt = [&](const LabelDecl *label) {
      return label && host.liveness.isLiveBefore(label->getStmt(), variable);
    };
    if (assignedInside.contains(variable) &&
        (host.liveness.isLiveAfter(*root, variable) ||
         llvm::any_of(signature.exits, isLiveAt))) {
      signature.outputs.push_back(kept.first);
      results.push_back(loadBits(kept.second));
    }
  }
  if (hostFrame.result) {
    signature.returned = hostFrame.result->type;
    results.push_back(loadBits(*hostFrame.result));
  }
  ir.emit<mlir::func::ReturnOp>(results);
  function.setType(ir.getFunctionType(function.getArgumentTypes(),
                                      mlir::ValueRange(results).getTypes()));
}

std::variant<LoweredRegion, Obstacle> lowerRegion(const SourceFile &file,
                                                  const Host &host,
                                                  const Threading &threading,
                                                  const SourceLoop &loop,
                                                  StringRef name) {
  return Lowering(file, host, threading).lower(loop, name);
}

} // namespace weft
