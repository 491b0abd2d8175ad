// Exponential and hyperbolic functions, from e^x = 2^n e^r with a small r.
#include "compiler/transforms/math/Coefficients.h"
#include "compiler/transforms/math/Functions.h"

#include <cmath>
#include <numbers>

namespace weft::libm {

using std::numbers::ln2, std::numbers::log2e;

namespace {

/// An integer n, with the number 2^(n + offset), which must be normal.
struct Exponent {
  Real n, power;
};

} // namespace

/// The rounder that makes an `Exponent` with this offset.
static double rounderFor(const Site &site, int offset) {
  return site.rounder() + site.exponentBias() + offset;
}

/// `rounded` is some number plus `rounder`.
static Exponent exponentOf(Real rounded, Real rounder) {
  return {rounded - rounder,
          realOf(bitsOf(rounded) << rounded.site->fractionBits())};
}

static Exponent nearest(Real x, double factor, int offset) {
  double rounder = rounderFor(*x.site, offset);
  return exponentOf(mulAdd(x, factor, rounder), rounder);
}

/// x - n ln(2).
static Real reduce(Real x, Real n) {
  for (double part : x.site->pick(ln2Parts))
    x = mulAdd(n, -part, x);
  return x;
}

/// 2 (1 + r P(r)), with the doubling in the coefficients.
static Real twiceExp(Real r, const Table &fit) {
  llvm::SmallVector<double> coefficients = {2};
  for (double coefficient : r.site->pick(fit))
    coefficients.push_back(2 * coefficient);
  return polynomial(r, coefficients);
}

static Real expm1Near0(Real r) {
  return mulAdd(r * r, polynomial(r, fits::expm1), r);
}

/// Returns 2^(n - 1) `twice(n)`, where n is the integer nearest `x * factor`.
/// That power may be too small to be a number, so a negative n is applied in
/// two steps, of which only the last can round.
static Real scaled(Real x, double factor,
                   llvm::function_ref<Real(Real)> twice) {
  Mask negative = x < 0;
  Real rounder =
      select(negative, rounderFor(*x.site, 63), rounderFor(*x.site, -1));
  auto [n, power] = exponentOf(mulAdd(x, factor, rounder), rounder);
  Real result = twice(n) * power;
  return select(negative, result * 0x1p-64, result);
}

/// Just past the arguments at which e^x becomes zero and infinite.
static Real clampForExp(Real x) {
  return clamp(x, x.site->pick(-104, -746), x.site->pick(89, 710));
}

/// With AVX-512, 2^n e^(r unit), where r is `rest(n)`. Here n is the multiple
/// of a small step that is nearest `x * factor`, and a table has 2^n for a
/// fraction.
static Real byTable(Real x, double factor, double unit,
                    llvm::function_ref<Real(Real)> rest) {
  Site &site = *x.site;
  unsigned steps = site.isDouble() ? 16 : 32;
  llvm::SmallVector<double> powers, coefficients;
  for (unsigned step = 0; step < steps; ++step)
    powers.push_back(
        static_cast<double>(std::exp2(static_cast<long double>(step) / steps)));
  double units = 1;
  for (double coefficient : site.pick(fits::expStep))
    coefficients.push_back(coefficient * (units *= unit));

  double rounder = site.rounder() / steps;
  Real rounded = mulAdd(x, factor, rounder), n = rounded - rounder;
  // Where x is huge or not finite, r is noise, and n alone decides the result.
  // Clearing one bit keeps |r| below 2, where the polynomial is positive.
  Real r = realOf(bitsOf(rest(n)) & ~site.encode(2));
  Real power = lookUp(powers, rounded);
  return scale(mulAdd(power * r, polynomial(r, coefficients), power), n);
}

Real exp(Real x) {
  if (x.site->hasAvx512)
    return byTable(x, log2e, 1, [&](Real n) { return reduce(x, n); });
  x = clampForExp(x);
  return scaled(x, log2e,
                [&](Real n) { return twiceExp(reduce(x, n), fits::exp); });
}

Real expOfSum(Sum x) {
  return scaled(clampForExp(x.high + x.low), log2e, [&](Real n) {
    llvm::ArrayRef<double> parts = n.site->pick(ln2Parts);
    Real r = mulAdd(n, -parts[0], x.high) + mulAdd(n, -parts[1], x.low);
    return mulAdd(expm1Near0(clamp(r, -1, 1)), 2, 2);
  });
}

Real exp2(Real x) {
  if (x.site->hasAvx512)
    return byTable(x, 1, ln2, [&](Real n) { return x - n; });
  x = clamp(x, x.site->pick(-151, -1076), x.site->pick(128, 1024));
  return scaled(x, 1, [&](Real n) { return twiceExp(x - n, fits::exp2); });
}

Real exp2OfSum(Sum x) {
  if (x.high.site->hasAvx512)
    return byTable(x.high + x.low, 1, ln2,
                   [&](Real n) { return x.high - n + x.low; });
  auto [n, power] = nearest(x.high + x.low, 1, -1);
  return twiceExp(x.high - n + x.low, fits::exp2) * power;
}

Real expm1(Real x) {
  Real bounded = clamp(x, -40, x.site->pick(89, 710));
  // Half the result is computed, as 2^n can overflow where e^x does not.
  auto [n, half] = nearest(bounded, log2e, -1);
  Real result = mulAdd(half, expm1Near0(reduce(bounded, n)), half - 0.5) * 2;
  return select(abs(x) < 0x1p-60, x, result);
}

/// The addition theorem for x = n ln(2) + r. `sign` is -1 for sinh, 1 for cosh.
static Real hyperbolic(Real x, double sign) {
  Site &site = *x.site;
  auto [n, up] = nearest(x, log2e, -1);
  Real down = nearest(x, -log2e, -1).power;
  Real same = mulAdd(down, sign, up), other = mulAdd(down, -sign, up);

  // The even and odd terms of e^r are cosh(r) and sinh(r).
  llvm::SmallVector<double> terms[2];
  for (auto [power, coefficient] : llvm::enumerate(site.pick(fits::expm1)))
    terms[power % 2].push_back(coefficient);
  Real r = reduce(x, n), square = r * r;
  Real coshLess1 = square * polynomial(square, terms[0]);
  Real sinh = mulAdd(r * square, polynomial(square, terms[1]), r);
  Real result = same + mulAdd(other, sinh, same * coshLess1);
  return callLibmIf(abs(x) > site.pick(86, 707), result);
}

Real sinh(Real x) { return keepZero(hyperbolic(x, -1), x); }
Real cosh(Real x) { return hyperbolic(x, 1); }

// The addition theorem for x = n ln(2)/2 + r, in which the first term's tanh
// is (2^n - 1) / (2^n + 1).
Real tanh(Real x) {
  Real bounded = clamp(x, -20, 20);
  auto [n, power] = nearest(bounded, 2 * log2e, 0);
  // One rounded product is enough: tanh flattens faster than its error grows.
  Real r = mulAdd(n, -ln2 / 2, bounded), square = r * r;
  Real t = mulAdd(r * square, polynomial(square, fits::tanh), r);
  Real below = power - 1, above = power + 1;
  // Besides keeping -0, copying the sign hides the division from the user's
  // fast-math, which would multiply its large divisor by another.
  return copySign(mulAdd(above, t, below) / mulAdd(below, t, above), x);
}

} // namespace weft::libm
