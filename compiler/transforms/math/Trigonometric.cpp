// The circular functions and their inverses.
#include "compiler/transforms/math/Coefficients.h"
#include "compiler/transforms/math/Functions.h"

#include <numbers>

namespace weft::libm {

using std::numbers::pi;

namespace {

/// pi/2 in parts for FMA, and in shorter ones whose products with a quadrant's
/// number are exact without it.
constexpr Table fusedHalfPi = {
    {0x1.921fb6p0, -0x1.777a5cp-25, -0x1.ee59dap-50},
    {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110}};
constexpr Table shortHalfPi = {
    {0x1.922p0, -0x1.2aep-18, -0x1.deap-31, 0x1.184698p-44},
    {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
     0x1.b839a252049c1p-104}};

/// An angle as n pi/2 + r, with |r| at most about pi/4. Functions of the same
/// angle build this alike, so CSE leaves one copy.
struct Angle {
  /// n is in the low bits.
  Bits quadrant;
  Mask isOdd;
  /// `low` is what rounding took from `high`, in the longer reduction only.
  Sum r;
  /// The parts of pi/2 are not enough.
  Mask isHuge;
};

} // namespace

static Angle reduce(Real x) {
  Site &site = *x.site;
  Real rounded = mulAdd(x, 2 / pi, site.rounder());
  Real n = rounded - site.rounder();
  llvm::ArrayRef<double> parts =
      site.pick(site.hasFma ? fusedHalfPi : shortHalfPi);
  Sum r = {mulAdd(n, -parts.front(), x), -0.0};
  for (double part : parts.drop_front()) {
    Real next = mulAdd(n, -part, r.high);
    if (!site.hasFma)
      r.low = r.low + (r.high - next - n * part);
    r.high = next;
  }
  double limit =
      site.hasFma ? site.pick(0x1p17, 0x1p30) : site.pick(0x1p12, 0x1p20);
  Bits quadrant = bitsOf(rounded);
  return {quadrant, hasTopBit(bitAsSign(quadrant, 0)), r, abs(x) > limit};
}

/// x + x^3 P(x^2).
static Real oddSeries(Real x, Real square, const Table &fit) {
  return mulAdd(x * square, polynomial(square, fit), x);
}

static Real sinNear0(Real r) { return oddSeries(r, r * r, fits::sin); }

static Real cosNear0(Real r) {
  Real square = r * r;
  return mulAdd(square, polynomial(square, fits::cos), 1);
}

Real sin(Real x) {
  auto [quadrant, isOdd, r, isHuge] = reduce(x);
  Real result = select(isOdd, cosNear0(r.high), sinNear0(r.high));
  return callLibmIf(isHuge,
                    keepZero(flipSign(result, bitAsSign(quadrant, 1)), x));
}

Real cos(Real x) {
  auto [quadrant, isOdd, r, isHuge] = reduce(x);
  Real result = select(isOdd, -sinNear0(r.high), cosNear0(r.high));
  return callLibmIf(isHuge, flipSign(result, bitAsSign(quadrant, 1)));
}

// The reciprocal can double an error in ULP, so only here is r's low part used.
Real tan(Real x) {
  auto [quadrant, isOdd, r, isHuge] = reduce(x);
  Real square = r.high * r.high;
  Real t =
      r.high + mulAdd(r.high * square, polynomial(square, fits::tan), r.low);
  return callLibmIf(isHuge, keepZero(select(isOdd, -1 / t, t), x));
}

/// asin(|x|) up to 1/2. Above that it is acos(|x|) / 2, by the half angle.
static Real reducedAsin(Real x, Mask isLarge) {
  Real square = select(isLarge, mulAdd(abs(x), -0.5, 0.5), x * x);
  return oddSeries(select(isLarge, sqrt(square), abs(x)), square, fits::asin);
}

Real asin(Real x) {
  Mask isLarge = abs(x) > 0.5;
  Real angle = reducedAsin(x, isLarge);
  return copySign(select(isLarge, mulAdd(angle, -2, pi / 2), angle), x);
}

Real acos(Real x) {
  Mask isLarge = abs(x) > 0.5;
  Real angle = copySign(reducedAsin(x, isLarge), x);
  return select(isLarge, mulAdd(angle, 2, select(x < 0, pi, 0)),
                pi / 2 - angle);
}

/// The angle in the first quadrant whose tangent is `ratio`, from 0 to 1, or
/// where `isSteep` its reciprocal.
static Real angleOf(Real ratio, Mask isSteep) {
  Real angle = oddSeries(ratio, ratio * ratio, fits::atan);
  return select(isSteep, pi / 2 - angle, angle);
}

Real atan(Real x) {
  Real size = abs(x);
  Mask isSteep = size > 1;
  return copySign(angleOf(select(isSteep, 1 / size, size), isSteep), x);
}

Real atan2(Real y, Real x) {
  Real rise = abs(y), run = abs(x);
  Mask isSteep = rise > run;
  Real ratio = select(isSteep, run, rise) / select(isSteep, rise, run);
  // Two zeros and two infinities have an angle, but no quotient.
  ratio = select(rise == run, select(run == 0, 0, 1), ratio);
  Real angle = angleOf(ratio, isSteep);
  return copySign(select(hasTopBit(bitsOf(x)), pi - angle, angle), y);
}

} // namespace weft::libm
