// Formulas in C++ that build the same arithmetic on vectors in MLIR.
#pragma once

#include "backend/Target.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

#include <initializer_list>

namespace weft::libm {

/// A list of constants for each precision.
struct Table {
  std::initializer_list<double> f32, f64;
};

/// The operation that is being expanded, and a builder just before it.
class Site : public mlir::ImplicitLocOpBuilder {
public:
  Site(mlir::Operation *op, const VectorUnit &unit);

  double pick(double f32, double f64) const { return isDouble() ? f64 : f32; }
  llvm::ArrayRef<double> pick(const Table &table) const {
    return isDouble() ? table.f64 : table.f32;
  }
  bool isDouble() const { return type.getElementType().isF64(); }
  unsigned fractionBits() const { return isDouble() ? 52 : 23; }
  unsigned exponentBias() const { return isDouble() ? 1023 : 127; }
  /// Adding this rounds a number to an integer, and leaves it in the low bits.
  double rounder() const { return pick(0x1.8p23, 0x1.8p52); }
  /// The encoding of `value` in this precision.
  uint64_t encode(double value) const;
  /// Whether the operation has all of `flags`.
  bool waives(mlir::arith::FastMathFlags flags) const;

  mlir::Operation *const op;
  mlir::VectorType type;
  const bool hasFma, hasAvx512;
};

/// A vector, or a literal that stands for its splat. Each operation needs at
/// least one operand that is a vector.
template <typename Literal> struct Lanes {
  Lanes(Literal literal) : literal(literal) {}
  Lanes(Site &site, mlir::Value value) : site(&site), value(value) {}

  Site *site = nullptr;
  mlir::Value value;
  Literal literal = {};
};

/// Floating-point lanes. Their operations have no fast-math flags, so they
/// round exactly as they are written.
using Real = Lanes<double>;
/// Unsigned integer lanes of the same width.
using Bits = Lanes<uint64_t>;

struct Mask {
  Mask(Site &site, mlir::Value value) : site(&site), value(value) {}

  Site *site;
  mlir::Value value;
};

Real operator+(Real lhs, Real rhs);
Real operator-(Real lhs, Real rhs);
Real operator*(Real lhs, Real rhs);
Real operator/(Real lhs, Real rhs);
Real operator-(Real x);
/// `lhs * rhs + addend`, rounded once if the target has FMA and else twice.
Real mulAdd(Real lhs, Real rhs, Real addend);
Real abs(Real x);
Real sqrt(Real x);
Real copySign(Real magnitude, Real sign);
/// These three keep NaN.
Real atMost(Real x, double limit);
Real atLeast(Real x, double limit);
Real clamp(Real x, double low, double high);

/// As in C, only `!=` holds for NaN.
Mask operator<(Real lhs, Real rhs);
Mask operator>(Real lhs, Real rhs);
Mask operator==(Real lhs, Real rhs);
Mask operator!=(Real lhs, Real rhs);
Mask operator&(Mask lhs, Mask rhs);
Mask operator|(Mask lhs, Mask rhs);
Mask operator!(Mask mask);
Real select(Mask mask, Real ifSet, Real ifClear);

Bits bitsOf(Real x);
Real realOf(Bits bits);
Bits operator+(Bits lhs, Bits rhs);
Bits operator&(Bits lhs, Bits rhs);
Bits operator|(Bits lhs, Bits rhs);
Bits operator<<(Bits bits, unsigned count);
Bits operator>>(Bits bits, unsigned count);
/// Bit `index` alone, moved to the top.
Bits bitAsSign(Bits bits, unsigned index);
Mask hasTopBit(Bits bits);
/// Negates the lanes of `x` in which `signs` has its top bit.
Real flipSign(Real x, Bits signs);

/// These four are the operations of the avx512 dialect.
Real scale(Real value, Real power);
Real exponent(Real x);
Real mantissa(Real x);
Real lookUp(llvm::ArrayRef<double> table, Real key);

/// A number that is held as the sum of two.
struct Sum {
  Real high, low;
};

/// The rounded product and its error; without FMA, nearly all of its error.
Sum exactProduct(Real lhs, Real rhs);

/// `coefficients` begin with the constant term; there are at least two.
Real polynomial(Real x, llvm::ArrayRef<double> coefficients);
Real polynomial(Real x, const Table &table);

/// `result`, or `x` where that is a zero whose sign matters.
Real keepZero(Real result, Real x);

/// `result`, or what libm gives for the site's operands where `rare` is set.
Real callLibmIf(Mask rare, Real result);

} // namespace weft::libm
