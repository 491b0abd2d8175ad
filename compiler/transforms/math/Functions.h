// The formula for each function, and the steps that families share.
#pragma once

#include "compiler/transforms/math/Lanes.h"

namespace weft::libm {

/// ln(2) in two parts. The first is so short that its product with any
/// exponent is exact.
inline constexpr Table ln2Parts = {{0x1.62e4p-1, 0x1.7f7d1cp-20},
                                   {0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43}};

Real exp(Real x);
/// For an argument that is more precise than one number; `|x.low|` is under 1
/// unless the result overflows or underflows.
Real expOfSum(Sum x);
Real exp2(Real x);
/// For an argument whose `high` has few bits, and a result that is normal.
Real exp2OfSum(Sum x);
Real expm1(Real x);
Real sinh(Real x);
Real cosh(Real x);
Real tanh(Real x);

Real log(Real x);
Real log2(Real x);
Real log10(Real x);
Real log1p(Real x);
Real asinh(Real x);
Real acosh(Real x);
Real atanh(Real x);
Real pow(Real x, Real y);
Real cbrt(Real x);

Real sin(Real x);
Real cos(Real x);
Real tan(Real x);
Real asin(Real x);
Real acos(Real x);
Real atan(Real x);
Real atan2(Real y, Real x);

Real erf(Real x);
Real erfc(Real x);

} // namespace weft::libm
