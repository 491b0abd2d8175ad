// Logarithms, from x = 2^e m with m near 1, and the functions built on them.
#include "compiler/transforms/math/Coefficients.h"
#include "compiler/transforms/math/Functions.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace weft::libm {

using mlir::arith::FastMathFlags;
using std::numbers::ln2, std::numbers::log2e, std::numbers::log10e;
using std::numbers::log2e_v, std::numbers::log10e_v;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// 2^exponent * mantissa, with the mantissa near 1.
struct Factors {
  Real exponent, mantissa;
};

} // namespace

/// The mantissa is within a factor of sqrt(2) of 1. Both factors are finite
/// whatever `x` is, and right if it is positive.
static Factors factor(Real x) {
  Site &site = *x.site;
  unsigned width = site.fractionBits();
  double unit = std::ldexp(1, static_cast<int>(width));
  Mask denormal = x < site.pick(0x1p-126, 0x1p-1022);
  uint64_t least = site.encode(std::numbers::sqrt2 / 2);
  Bits bits = bitsOf(select(denormal, x * unit, x)) + (site.encode(1) - least);
  // The exponent's field becomes the low bits of `unit`, since converting i64
  // lanes is slow on most targets.
  double zero = unit + site.exponentBias();
  return {realOf((bits >> width) | site.encode(unit)) -
              select(denormal, zero + width, zero),
          realOf((bits & llvm::maskTrailingOnes<uint64_t>(width)) + least)};
}

static Real logNear1(Real m) {
  Real f = m - 1;
  if (!m.site->isDouble())
    return mulAdd(f * f, polynomial(f, fits::log), f);
  // A division saves a dozen terms. As 2s = f - sf, it only touches small ones.
  Real s = f / (m + 1), square = s * s;
  return mulAdd(s, mulAdd(square, polynomial(square, fits::log), -f), f);
}

/// With AVX-512. The mantissa is from 3/4 to 3/2, and special values give
/// factors whose logarithms add up to the right one.
static Factors factorForTable(Real x) {
  Real m = mantissa(x);
  return {exponent(x) - exponent(m), m};
}

/// `unit` log(m) + e `weight`, as log(m c) - log(c). The c is the reciprocal of
/// the multiple of 1/20 that is nearest m, of which there are 16.
static Real byTable(Factors x, long double unit, double weight) {
  Site &site = *x.mantissa.site;
  std::array<double, 16> inverses{}, logs{};
  for (int step = 15; step <= 30; ++step) {
    double c = site.pick(static_cast<float>(20.0 / step), 20.0 / step);
    inverses[step % 16] = c;
    logs[step % 16] =
        static_cast<double>(-unit * std::log(static_cast<long double>(c)));
  }
  llvm::SmallVector<double> coefficients;
  for (double coefficient : site.pick(fits::logStep))
    coefficients.push_back(static_cast<double>(unit * coefficient));

  Real key = mulAdd(x.mantissa, 20, site.rounder());
  Real r = mulAdd(x.mantissa, lookUp(inverses, key), -1);
  Real most = mulAdd(x.exponent, weight, lookUp(logs, key));
  return mulAdd(r, polynomial(r, coefficients), most);
}

/// Corrects a logarithm of `x` where that is not positive and finite.
static Real withSpecialLogs(Real result, Real x) {
  Site &site = *x.site;
  if (!site.waives(FastMathFlags::ninf)) {
    result = select(x == 0, -infinity, result);
    result = select(x == infinity, x, result);
  }
  if (!site.waives(FastMathFlags::nnan))
    result = select((x < 0) | (x != x), notANumber, result);
  return result;
}

Real log(Real x) {
  if (x.site->hasAvx512)
    return byTable(factorForTable(x), 1, ln2);
  auto [e, m] = factor(x);
  return withSpecialLogs(mulAdd(e, ln2, logNear1(m)), x);
}

Real log2(Real x) {
  if (x.site->hasAvx512)
    return byTable(factorForTable(x), log2e_v<long double>, 1);
  auto [e, m] = factor(x);
  return withSpecialLogs(mulAdd(logNear1(m), log2e, e), x);
}

Real log10(Real x) {
  if (x.site->hasAvx512)
    return byTable(factorForTable(x), log10e_v<long double>, ln2 * log10e);
  auto [e, m] = factor(x);
  return withSpecialLogs(mulAdd(logNear1(m), log10e, e * (ln2 * log10e)), x);
}

Real log1p(Real x) {
  Real sum = x + 1, lost = x - (sum - 1);
  auto [e, m] = factor(sum);
  Real result = mulAdd(e, ln2, logNear1(m) + lost / sum);
  return keepZero(withSpecialLogs(result, sum), x);
}

/// log1p(`argument`), which is log(2x) once x is so large that `argument`, a
/// function of its square, may overflow.
static Real areaFunction(Real x, Real argument) {
  Mask isHuge = x > 0x1p30;
  return log1p(select(isHuge, x - 1, argument)) + select(isHuge, ln2, 0);
}

Real asinh(Real x) {
  Real size = abs(x), square = x * x;
  return copySign(areaFunction(size, size + square / (1 + sqrt(1 + square))),
                  x);
}

Real acosh(Real x) {
  Real excess = x - 1;
  Real argument = excess + sqrt(mulAdd(excess, excess, excess + excess));
  return select(x < 1, notANumber, areaFunction(x, argument));
}

Real atanh(Real x) {
  Real size = abs(x);
  return copySign(log1p((size + size) / (1 - size)) * 0.5, x);
}

/// x^y for a positive, finite x and |y| <= 3/4. Such a y shrinks the error of
/// log(m), and the result can neither overflow nor underflow.
static Real root(Real x, long double y) {
  bool hasTable = x.site->hasAvx512;
  auto [e, m] = hasTable ? factorForTable(x) : factor(x);
  long double high = std::round(y * 0x1p12) / 0x1p12;
  long double unit = y * log2e_v<long double>;
  auto rest = static_cast<double>(y - high);
  Real low = hasTable
                 ? byTable({e, m}, unit, rest)
                 : mulAdd(logNear1(m), static_cast<double>(unit), e * rest);
  return exp2OfSum({e * static_cast<double>(high), low});
}

static Mask isNotFinite(Real x) { return !(abs(x) < infinity); }

static bool mayBeNotFinite(const Site &site) {
  return !site.waives(FastMathFlags::nnan | FastMathFlags::ninf);
}

Real cbrt(Real x) {
  Real result = select(x == 0, x, copySign(root(abs(x), 1.0L / 3), x));
  return mayBeNotFinite(*x.site) ? select(isNotFinite(x), x, result) : result;
}

static std::optional<double> constantIn(Real x) {
  mlir::Value value = x.value;
  if (auto broadcast = value.getDefiningOp<mlir::vector::BroadcastOp>())
    value = broadcast.getSource();
  llvm::APFloat constant(0.0);
  if (!mlir::matchPattern(value, mlir::m_ConstantFloat(&constant)))
    return std::nullopt;
  return constant.convertToDouble();
}

/// x^y for a constant y that `root` takes, other than 0.
static Real powOfFraction(Real x, double y) {
  Real result = select(x == 0, y > 0 ? 0 : infinity, root(x, y));
  if (!x.site->waives(FastMathFlags::nnan))
    result = select((x < 0) | (x != x), notANumber, result);
  if (!x.site->waives(FastMathFlags::ninf))
    result = select(abs(x) == infinity, y > 0 ? infinity : 0, result);
  return result;
}

/// Turns |x|^y into x^y, also where x is zero. |y| is below 2^22.
static Real withSpecialPowers(Real result, Real x, Real y) {
  Site &site = *x.site;
  result = select(x == 0, select(y > 0, 0, select(y < 0, infinity, 1)), result);
  Real rounded = y + site.rounder();
  Mask isFraction = rounded - site.rounder() != y;
  Bits isOdd = bitAsSign(bitsOf(select(isFraction, 0, rounded)), 0);
  result = flipSign(result, bitsOf(x) & isOdd);
  if (site.waives(FastMathFlags::nnan))
    return result;
  return select((x < 0) & isFraction, notANumber, result);
}

// e^(y log|x|), where y magnifies the logarithm's error. So log(m) is taken as
// 2s + tail, with s = (m - 1) / (m + 1) in two parts. The tail, below 0.0035,
// has only one: libm takes over where y times that is large enough to show.
static Real generalPow(Real x, Real y) {
  Site &site = *x.site;
  auto [e, m] = factor(abs(x));
  Real f = m - 1, inverse = 1 / (m + 1), s = f * inverse, twice = s + s;
  Sum product = exactProduct(s, f);
  Real sLow = (f - twice - product.high - product.low) * inverse;
  Real square = s * s;
  Real tail = s * square * polynomial(square, fits::logTail);

  llvm::ArrayRef<double> parts = site.pick(ln2Parts);
  Real whole = e * parts[0], high = whole + twice;
  Real small = mulAdd(e, parts[1], whole - high + twice);
  Real low = mulAdd(sLow, mulAdd(square, 2, 2), small) + tail;
  Sum power = exactProduct(y, high);
  Real result = expOfSum({power.high, mulAdd(y, low, power.low)});

  Mask rare = (abs(y * tail) > 0.25) | !(abs(y) < 0x1p22);
  if (mayBeNotFinite(site))
    rare = rare | isNotFinite(x);
  return callLibmIf(rare, withSpecialPowers(result, x, y));
}

/// Past the clamp, every result is zero or infinite.
static Real powOfConstant(double x, Real y) {
  long double logarithm = std::log(static_cast<long double>(x));
  double high = y.site->pick(static_cast<float>(logarithm),
                             static_cast<double>(logarithm));
  double limit = y.site->pick(120, 800) / std::abs(high);
  Real bounded = clamp(y, -limit, limit);
  Sum power = exactProduct(bounded, select(y == y, high, high));
  return expOfSum(
      {power.high,
       mulAdd(bounded, static_cast<double>(logarithm - high), power.low)});
}

Real pow(Real x, Real y) {
  if (double base = constantIn(x).value_or(0);
      base >= 1.5 && std::isfinite(base))
    return powOfConstant(base, y);
  double constant = constantIn(y).value_or(notANumber);
  if (constant == 2)
    return x * x;
  if (constant == 3)
    return x * x * x;
  if (constant != 0 && std::abs(constant) <= 0.75)
    return powOfFraction(x, constant);
  return generalPow(x, y);
}

} // namespace weft::libm
