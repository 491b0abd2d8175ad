// The error function and its complement.
#include "compiler/transforms/math/Coefficients.h"
#include "compiler/transforms/math/Functions.h"

namespace weft::libm {

/// With AVX-512, in f32: each lane looks up the polynomial for its piece.
static Real erfInPieces(Real x) {
  Real size = atMost(abs(x), 4), rounder = x.site->rounder();
  Real key = mulAdd(size, 7.75, rounder), t = mulAdd(size, 7.75, rounder - key);
  auto coefficient = [&](int power) {
    llvm::SmallVector<double> column;
    for (const auto &piece : fits::erfPieces)
      column.push_back(piece[power]);
    return lookUp(column, key);
  };
  int power = std::size(fits::erfPieces[0]) - 1;
  Real result = coefficient(power);
  while (power-- > 0)
    result = mulAdd(result, t, coefficient(power));
  return copySign(result, x);
}

// t / sqrt(1 + t^2) has the shape of erf, never passes 1, and hides the error
// of t more and more as it nears 1.
Real erf(Real x) {
  if (x.site->hasAvx512 && !x.site->isDouble())
    return erfInPieces(x);
  double limit = x.site->pick(4, 6);
  x = clamp(x, -limit, limit);
  Real t = mulAdd(x, polynomial(x * x, fits::erf), x);
  return t / sqrt(mulAdd(t, t, 1));
}

Real erfc(Real x) {
  Site &site = *x.site;
  Real size = atMost(abs(x), site.pick(10.1, 27.3));
  Real gaussian = expOfSum(exactProduct(-size, size));
  Real v = size / (size + site.pick(2, 4));
  Real excess = v * polynomial(v - 0.5, fits::erfc);
  Real result = mulAdd(gaussian, excess, gaussian) / mulAdd(size, 2, 1);
  return select(x < 0, 2 - result, result);
}

} // namespace weft::libm
