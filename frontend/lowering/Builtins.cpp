// Lowers the library functions and builtins that kernels know.
#include "frontend/lowering/Lowering.h"

#include "compiler/ir/Limits.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using mlir::Value;
namespace arith = mlir::arith;
namespace math = mlir::math;

namespace weft {

/// A fortified `memcpy` and its like are ordinary inline functions.
bool Lowering::isBuiltin(const CallExpr *call) const {
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee || !callee->getBuiltinID())
    return false;
  if (!ast.BuiltinInfo.isPredefinedLibFunction(callee->getBuiltinID()))
    return true;
  return !callee->isInStdNamespace() && !callee->hasAttr<AsmLabelAttr>() &&
         !callee->isInlineBuiltinDeclaration() &&
         !frame->function->hasAttr<NoBuiltinAttr>();
}

Value Lowering::builtin(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  StringRef name = callee->getName();
  name.consume_front("__builtin_");
  if (Value constant = fold(call))
    return constant;
  if (name == "unreachable" || name == "assume")
    return {};
  if (llvm::is_contained({"expect", "expect_with_probability", "unpredictable",
                          "assume_aligned", "prefetch"},
                         name)) {
    Value subject = value(call->getArg(0));
    for (const Expr *advice : llvm::drop_begin(call->arguments()))
      discard(advice);
    return call->getType()->isVoidType() ? Value() : subject;
  }

  Value result;
  if (call->getNumArgs() > 0 && !callee->hasBody()) {
    QualType operand = call->getArg(0)->getType();
    if (operand->isPointerType()) {
      result = memoryBuiltin(name, call);
    } else if (!isa<mlir::FloatType>(typeOf(operand))) {
      result = bitBuiltin(name, call);
    } else {
      if (name != "erf" && name != "isinf")
        name.consume_back("f");
      result = classifyBuiltin(name, call);
      if (!result)
        result = mathBuiltin(name, call);
    }
  }
  if (!result)
    refuse("Call",
           "it calls '" + callee->getName() + "', which has no vector form",
           "move the call out of the loop");
  return result;
}

Value Lowering::bitBuiltin(StringRef name, const CallExpr *call) {
  if (name == "labs" || name == "llabs")
    name = "abs";
  name = name.rtrim("0123456789").rtrim('l');
  if (!llvm::is_contained({"abs", "popcount", "parity", "clz", "ctz", "ffs",
                           "bswap", "rotateleft", "rotateright"},
                          name))
    return {};
  Value x = value(call->getArg(0));
  mlir::Type type = x.getType();
  int64_t width = type.getIntOrFloatBitWidth();
  auto number = [&](int64_t n) { return ir.constant(type, n); };
  auto masked = [&](Value bits, int64_t mask) -> Value {
    return ir.emit<arith::AndIOp>(bits, number(mask));
  };

  Value result;
  if (name == "abs") {
    result = ir.emit<math::AbsIOp>(x);
  } else if (name == "popcount") {
    result = ir.emit<math::CtPopOp>(x);
  } else if (name == "parity") {
    result = masked(ir.emit<math::CtPopOp>(x), 1);
  } else if (name == "clz") {
    result = ir.emit<math::CountLeadingZerosOp>(x);
  } else if (name == "ctz") {
    result = ir.emit<math::CountTrailingZerosOp>(x);
  } else if (name == "ffs") {
    Value zeros = ir.emit<math::CountTrailingZerosOp>(x);
    Value position = ir.emit<arith::AddIOp>(zeros, number(1));
    result = ir.emit<arith::SelectOp>(isNonZero(x), position, x);
  } else if (name == "bswap") {
    for (int64_t shift = 0; shift < width; shift += 8) {
      Value byte = masked(ir.emit<arith::ShRUIOp>(x, number(shift)), 0xff);
      result = ir.either(
          result, ir.emit<arith::ShLIOp>(byte, number(width - 8 - shift)));
    }
  } else {
    Value count = ir.resize(value(call->getArg(1)), type, /*isSigned=*/false);
    Value left = masked(count, width - 1);
    Value right = masked(ir.emit<arith::SubIOp>(number(0), count), width - 1);
    if (name == "rotateright")
      std::swap(left, right);
    Value high = ir.emit<arith::ShLIOp>(x, left);
    result = ir.either(high, ir.emit<arith::ShRUIOp>(x, right));
  }
  return ir.resize(result, typeOf(call->getType()), /*isSigned=*/false);
}

/// Applies the operation named `op` to the call's arguments.
Value Lowering::mathOp(StringRef op, const CallExpr *call) {
  mlir::OperationState state(ir.location, op);
  for (const Expr *argument : call->arguments())
    state.addOperands(value(argument));
  state.addTypes(state.operands.front().getType());
  state.addAttribute("fastmath", arith::FastMathFlagsAttr::get(ir.getContext(),
                                                               fastMath(call)));
  return ir.create(state)->getResult(0);
}

/// Clang too makes `pow(x, 2)` a product. Where errno matters, the square of a
/// float is at least never out of a double's range.
static bool isPlainSquare(const CallExpr *power, bool setsErrno,
                          const ASTContext &ast) {
  const auto *widened = dyn_cast<CastExpr>(power->getArg(0)->IgnoreParens());
  llvm::APFloat exponent(0.0);
  bool staysInRange =
      widened && widened->getCastKind() == CK_FloatingCast &&
      ast.hasSameUnqualifiedType(widened->getSubExpr()->getType(),
                                 ast.FloatTy) &&
      ast.hasSameUnqualifiedType(power->getType(), ast.DoubleTy);
  return (staysInRange || !setsErrno) &&
         power->getArg(1)->EvaluateAsFloat(exponent, ast) &&
         exponent.isExactlyValue(2);
}

Value Lowering::mathBuiltin(StringRef name, const CallExpr *call) {
  StringRef exact =
      llvm::StringSwitch<StringRef>(name)
          .Case("fabs", "math.absf")
          .Case("floor", "math.floor")
          .Case("ceil", "math.ceil")
          .Case("trunc", "math.trunc")
          .Case("round", "math.round")
          .Cases("rint", "nearbyint", "roundeven", "math.roundeven")
          .Case("copysign", "math.copysign")
          .Case("fma", "math.fma")
          .Case("fmin", "arith.minnumf")
          .Case("fmax", "arith.maxnumf")
          .Default("");
  if (!exact.empty())
    return mathOp(exact, call);

  FPOptions options = call->getFPFeaturesInEffect(ast.getLangOpts());
  bool setsErrno = ast.getLangOpts().MathErrno || options.getMathErrno();
  StringRef callee = call->getDirectCallee()->getName();
  if (name == "sqrt") {
    Value root = mathOp("math.sqrt", call);
    Value x = root.getDefiningOp()->getOperand(0);
    if (setsErrno)
      jumps.branch(
          ir.emit<arith::CmpFOp>(arith::CmpFPredicate::OLT, x,
                                 ir.constant(x.getType(), 0)),
          [&] { ir.emit<DomainErrorOp>(); }, [] {});
    return root;
  }
  if (llvm::is_contained({"lrint", "llrint", "lround", "llround"}, name)) {
    // Clang assumes that these may set errno, but glibc's never do.
    if (setsErrno && !ast.getTargetInfo().getTriple().isGNUEnvironment())
      refuse("MathErrno", "'" + callee + "' may set errno",
             "build with -fno-math-errno");
    Value whole =
        mathOp(name.ends_with("rint") ? "math.roundeven" : "math.round", call);
    return ir.emit<arith::FPToSIOp>(typeOf(call->getType()), whole);
  }
  if (name == "pow" && isPlainSquare(call, setsErrno, ast)) {
    Value base = value(call->getArg(0));
    return ir.emit<arith::MulFOp>(base, base, fastMath(call));
  }
  if (!llvm::is_contained({"acos",  "acosh", "asin",  "asinh", "atan",  "atan2",
                           "atanh", "cbrt",  "cos",   "cosh",  "erf",   "erfc",
                           "exp",   "exp2",  "expm1", "log",   "log10", "log1p",
                           "log2",  "pow",   "sin",   "sinh",  "tan",   "tanh"},
                          name))
    return {};
  if (setsErrno || !options.getAllowApproxFunc())
    refuse("MathLibrary",
           "a vector '" + callee +
               "' would not match the C library's results and errno",
           "allow that with -fno-math-errno -fapprox-func, or -ffast-math");
  return mathOp(name == "pow" ? "math.powf" : ("math." + name).str(), call);
}

Value Lowering::classifyBuiltin(StringRef name, const CallExpr *call) {
  using enum arith::CmpFPredicate;
  auto compare = [&](arith::CmpFPredicate predicate, Value lhs,
                     Value rhs) -> Value {
    return ir.emit<arith::CmpFOp>(predicate, lhs, rhs, fastMath(call));
  };
  auto asResult = [&](Value truth) {
    return ir.resize(truth, typeOf(call->getType()), /*isSigned=*/false);
  };
  auto relation = llvm::StringSwitch<std::optional<arith::CmpFPredicate>>(name)
                      .Case("isgreater", OGT)
                      .Case("isgreaterequal", OGE)
                      .Case("isless", OLT)
                      .Case("islessequal", OLE)
                      .Case("islessgreater", ONE)
                      .Case("isunordered", UNO)
                      .Default(std::nullopt);
  if (!relation && !llvm::is_contained({"isnan", "isinf", "isinf_sign",
                                        "isfinite", "isnormal", "signbit"},
                                       name))
    return {};
  Value x = value(call->getArg(0));
  if (relation)
    return asResult(compare(*relation, x, value(call->getArg(1))));
  if (name == "isnan")
    return asResult(compare(UNO, x, x));

  auto type = cast<mlir::FloatType>(x.getType());
  auto isNegative = [&]() -> Value {
    Value bits =
        ir.emit<arith::BitcastOp>(ir.getIntegerType(type.getWidth()), x);
    return ir.emit<arith::CmpIOp>(arith::CmpIPredicate::slt, bits,
                                  ir.constant(bits.getType(), 0));
  };
  if (name == "signbit")
    return asResult(isNegative());
  Value magnitude = ir.emit<math::AbsFOp>(x);
  auto compareMagnitude = [&](arith::CmpFPredicate predicate,
                              const llvm::APFloat &bound) {
    return compare(predicate, magnitude,
                   ir.emit<arith::ConstantOp>(ir.getFloatAttr(type, bound)));
  };
  const llvm::fltSemantics &format = type.getFloatSemantics();
  Value test = compareMagnitude(name.starts_with("isinf") ? OEQ : OLT,
                                llvm::APFloat::getInf(format));
  if (name == "isnormal")
    test = ir.both(
        test,
        compareMagnitude(OGE, llvm::APFloat::getSmallestNormalized(format)));
  Value result = asResult(test);
  if (name != "isinf_sign")
    return result;
  Value negated =
      ir.emit<arith::SubIOp>(ir.constant(result.getType(), 0), result);
  return ir.emit<arith::SelectOp>(isNegative(), negated, result);
}

/// Covers `bytes` with the scalars of what `pointer` points to, if they fit.
static std::optional<Pieces> tile(const Expr *pointer, int64_t bytes,
                                  const ASTContext &ast) {
  QualType type = pointer->IgnoreParenImpCasts()->getType();
  type = type->isPointerType() ? type->getPointeeType()
                               : ast.getBaseElementType(type);
  std::optional<Pieces> one = piecesOf(type, ast);
  if (!one || one->empty())
    return std::nullopt;
  int64_t stride = one->back().offset +
                   ast.getTypeSizeInChars(one->back().type).getQuantity();
  if (bytes % stride != 0)
    return std::nullopt;
  Pieces all;
  for (int64_t start = 0; start < bytes; start += stride)
    for (Piece piece : *one) {
      piece.offset += start;
      all.push_back(piece);
    }
  return all;
}

Value Lowering::memoryBuiltin(StringRef name, const CallExpr *call) {
  bool fills = name == "memset";
  if (!fills && name != "memcpy" && name != "memmove")
    return {};
  std::optional<APValue> count = evaluate(call->getArg(2));
  if (!count || count->getInt().ugt(limits::copiedBytes)) {
    refuse("Call",
           "the size of a '" + name + "' is not a constant of up to " +
               Twine(limits::copiedBytes),
           "if it moves only a few bytes, write it as a loop");
    return {};
  }
  int64_t bytes = count->getInt().getExtValue();
  std::optional<Pieces> to = tile(call->getArg(0), bytes, ast);
  std::optional<Pieces> from =
      fills ? std::nullopt : tile(call->getArg(1), bytes, ast);
  // Each side keeps its own types if they are the same size, or else both take
  // the larger ones, so that a local variable is only ever accessed whole.
  if (!to && !from)
    appendFiller(0, bytes, ast, to.emplace());
  auto sameOffset = [](const Piece &a, const Piece &b) {
    return a.offset == b.offset;
  };
  if (!from || (to && to->size() <= from->size() &&
                !llvm::equal(*to, *from, sameOffset)))
    from = to;
  else if (!to || from->size() < to->size())
    to = from;
  size += to->size();

  auto bytesAt = [&](const Expr *pointer) {
    Place start = placeAt(value(pointer), ast.CharTy);
    start.mayAlias = true;
    start.location = ir.named(sourceText(pointer));
    return start;
  };
  Place target = bytesAt(call->getArg(0));
  SmallVector<Value> values;
  if (fills) {
    Value byte = ir.resize(value(call->getArg(1)), ir.getI8Type(), false);
    for (const Piece &piece : *to) {
      mlir::Type type = ir.getIntegerType(ast.getTypeSize(piece.type));
      Value wide = ir.resize(byte, type, /*isSigned=*/false);
      values.push_back(
          ir.emit<arith::MulIOp>(wide, ir.constant(type, 0x0101010101010101)));
    }
  } else {
    Place source = bytesAt(call->getArg(1));
    for (const Piece &piece : *from)
      values.push_back(loadBits(piecePlace(source, piece)));
  }
  for (auto [piece, bits] : llvm::zip(*to, values)) {
    mlir::Type type = storedType(typeOf(piece.type));
    storeBits(bits.getType() == type ? bits
                                     : ir.emit<arith::BitcastOp>(type, bits),
              piecePlace(target, piece));
  }
  return target.address;
}

} // namespace weft
