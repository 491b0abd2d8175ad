// The polynomials P that approximate each function on its reduced range.
//
// Each was fitted for the least greatest relative error in the left-hand side,
// by Lawson's reweighted least squares on Chebyshev nodes, with 110 digits.
// Coefficients were rounded one at a time from the lowest, refitting the rest.
#pragma once

#include "compiler/transforms/math/Lanes.h"

namespace weft::libm::fits {

/// e^r = 1 + r P(r) for |r| <= ln(2)/2.
inline constexpr Table exp = {
    {0x1.fffff6p-1, 0x1.fffdc4p-2, 0x1.555a7cp-3, 0x1.573acep-5, 0x1.0fa25ep-7},
    {0x1.0000000000019p0, 0x1.ffffffffffe8fp-2, 0x1.555555554c5dap-3,
     0x1.555555558c1d2p-5, 0x1.1111112c58e5ep-7, 0x1.6c16c0cbd4df2p-10,
     0x1.a0197c94f63c3p-13, 0x1.a01b5e229840fp-16, 0x1.72f79edaae09dp-19,
     0x1.272e1382ab261p-22}};

/// The same for |r| <= ln(2)/64 in f32 and ln(2)/32 in f64.
inline constexpr Table expStep = {
    {0x1.0000f8p0, 0x1.00003p-1},
    {0x1.000000000000ap0, 0x1.fffffffffffc7p-2, 0x1.555555540521fp-3,
     0x1.55555557d5daap-5, 0x1.11126f66ee331p-7, 0x1.6c15cedfe1d98p-10}};

/// 2^r = 1 + r P(r) for |r| <= 1/2.
inline constexpr Table exp2 = {{0x1.62e42ap-1, 0x1.ebf9bcp-3, 0x1.c6b6a2p-5,
                                0x1.3cea66p-7, 0x1.5bf8c2p-10},
                               {0x1.62e42fefa3a12p-1, 0x1.ebfbdff82c431p-3,
                                0x1.c6b08d703e18dp-5, 0x1.3b2ab6fbd6db6p-7,
                                0x1.5d87fe9b8d4ebp-10, 0x1.4309126be2871p-13,
                                0x1.ffcb58ce160eap-17, 0x1.62c147e80040dp-20,
                                0x1.b671afcdf6bdep-24, 0x1.e3a89afa6c26ap-28}};

/// e^r - 1 = r + r^2 P(r) for |r| <= ln(2)/2.
inline constexpr Table expm1 = {
    {0x1.fffffep-2, 0x1.5554bp-3, 0x1.555716p-5, 0x1.12279ep-7, 0x1.6b7372p-10},
    {0x1.0000000000005p-1, 0x1.555555555553fp-3, 0x1.5555555552109p-5,
     0x1.11111111177e3p-7, 0x1.6c16c17f30f9bp-10, 0x1.a01a017d86bd4p-13,
     0x1.a019a698be4b7p-16, 0x1.71de747910814p-19, 0x1.28a29a8552a94p-22,
     0x1.ae8b7d8f24fcfp-26}};

/// tanh(r) = r + r^3 P(r^2) for |r| <= ln(2)/4.
inline constexpr Table tanh = {{-0x1.554fecp-2, 0x1.0c80a8p-3},
                               {-0x1.55555555554bcp-2, 0x1.11111110e0972p-3,
                                -0x1.ba1ba116b6f75p-5, 0x1.664ec9cb833fbp-6,
                                -0x1.223c70136db16p-7, 0x1.c382f491746d4p-9}};

/// For m within a factor of sqrt(2) of 1, log(m) = f + f^2 P(f) in f32, where
/// f = m - 1, and 2s + s^3 P(s^2) in f64, where s = (m - 1) / (m + 1).
inline constexpr Table log = {
    {-0x1.fffffap-2, 0x1.5556f4p-2, -0x1.0004b2p-2, 0x1.98d2b6p-3,
     -0x1.535996p-3, 0x1.31822p-3, -0x1.2519e8p-3, 0x1.6608b2p-4},
    {0x1.5555555555592p-1, 0x1.999999997ff5ap-2, 0x1.24924941dc39ep-2,
     0x1.c71c521904566p-3, 0x1.74663beaf9251p-3, 0x1.39a203114cbcp-3,
     0x1.2f02b46721135p-3}};

/// log(m) - 2s = s^3 P(s^2), for the same s.
inline constexpr Table logTail = {
    {0x1.555556p-1, 0x1.99986ep-2, 0x1.24c14p-2, 0x1.ce841cp-3},
    {0x1.5555555555555p-1, 0x1.9999999999d57p-2, 0x1.249249242f329p-2,
     0x1.c71c725bd5949p-3, 0x1.745cdbaaeffeep-3, 0x1.3b214e857ad21p-3,
     0x1.0f4b2098cce97p-3, 0x1.10197e3aa82f3p-3}};

/// log(1 + r) = r P(r) for r from -1/32 to 1/30.
inline constexpr Table logStep = {
    {0x1p0, -0x1.00000ap-1, 0x1.55826ap-2, -0x1.fec45ap-3},
    {0x1p0, -0x1.fffffffffffbfp-2, 0x1.5555555555d5p-2, -0x1.00000000d7f7cp-2,
     0x1.9999997fe6e1ap-3, -0x1.55553dd9c3fa8p-3, 0x1.2492fecef166p-3,
     -0x1.007835b3afe45p-3, 0x1.c47154aebc549p-4}};

/// sin(r) = r + r^3 P(r^2) for |r| <= 0.795, a little over pi/4.
inline constexpr Table sin = {{-0x1.555544p-3, 0x1.1106c4p-7, -0x1.991ad2p-13},
                              {-0x1.5555555555546p-3, 0x1.111111110f427p-7,
                               -0x1.a01a019b8882p-13, 0x1.71de350147763p-19,
                               -0x1.ae5e0995da8fap-26, 0x1.5d7821b889273p-33}};

/// cos(r) = 1 + r^2 P(r^2), likewise.
inline constexpr Table cos = {{-0x1.ffffacp-2, 0x1.553d4p-5, -0x1.6418fp-10},
                              {-0x1.fffffffffff85p-2, 0x1.555555554e328p-5,
                               -0x1.6c16c16331c0bp-10, 0x1.a019f75fbc112p-16,
                               -0x1.27defbb08c3cfp-22, 0x1.1b75f05118c01p-29}};

/// tan(r) = r + r^3 P(r^2), likewise.
inline constexpr Table tan = {
    {0x1.555562p-2, 0x1.110d08p-3, 0x1.baf5d6p-5, 0x1.5b92a6p-6, 0x1.691deap-7,
     -0x1.411412p-13, 0x1.26e24p-8},
    {0x1.55555555554c1p-2, 0x1.111111111b695p-3, 0x1.ba1ba1b20972bp-5,
     0x1.664f4a1935b02p-6, 0x1.226e0617cb81dp-7, 0x1.d6dae8e07d52ap-9,
     0x1.7d46daec52ad4p-10, 0x1.38a52bdaa4726p-11, 0x1.caa993974548cp-13,
     0x1.2e0651ea683dfp-13, -0x1.3516f440c0a06p-15, 0x1.9f25630f888fap-14,
     -0x1.a3350128d037cp-15, 0x1.726961e43d7a3p-16}};

/// atan(t) = t + t^3 P(t^2) for |t| <= 1.
inline constexpr Table atan = {
    {-0x1.5554dcp-2, 0x1.9978eep-3, -0x1.230abp-3, 0x1.b4dfdcp-4,
     -0x1.3553f6p-4, 0x1.61f768p-5, -0x1.0c243p-6, 0x1.7ec274p-9},
    {-0x1.555555555544cp-2, 0x1.9999999984109p-3, -0x1.2492491fa1efep-3,
     0x1.c71c709e10f7bp-4, -0x1.745d0230642a1p-4, 0x1.3b12b2e1c5c58p-4,
     -0x1.11089ccc0a474p-4, 0x1.e17814d981c5cp-5, -0x1.ad32b0b694c99p-5,
     0x1.7ee3d8d735742p-5, -0x1.4f44dd6e8c53ap-5, 0x1.17156102a8d85p-5,
     -0x1.a7255c02a5a0ap-6, 0x1.162ae4af8bcc7p-6, -0x1.2cf557d4ad807p-7,
     0x1.f96826aed3a69p-9, -0x1.3126bc93f75a4p-10, 0x1.d3b492ff09e85p-13,
     -0x1.53e042a885befp-16}};

/// asin(s) = s + s^3 P(s^2) for |s| <= 1/2.
inline constexpr Table asin = {
    {0x1.5555c8p-3, 0x1.330206p-4, 0x1.747b74p-5, 0x1.8c4134p-6, 0x1.5959d6p-5},
    {0x1.555555555539p-3, 0x1.333333336e806p-4, 0x1.6db6db427ade1p-5,
     0x1.f1c72c38c3e32p-6, 0x1.6e89f445d176fp-6, 0x1.1c6be14b47465p-6,
     0x1.c6fdc8f16fbb1p-7, 0x1.8ec2cbfc7bf74p-7, 0x1.abd10596e80edp-8,
     0x1.3ff3862887249p-6, -0x1.09d15fa1a6ea6p-6, 0x1.056cd0bf263fp-5}};

/// erf(x) / sqrt(1 - erf(x)^2) = x + x P(x^2) for |x| <= 4 in f32 and 6 in
/// f64, fitted for the error that it causes in erf(x).
inline constexpr Table erf = {
    {0x1.06ebb2p-3, 0x1.5e6e8p-2, 0x1.49af8ep-4, 0x1.9bc79p-7, 0x1.858b5ap-10,
     0x1.4bc9f6p-14, 0x1.e8e35ep-16, -0x1.1f4f3p-19, 0x1.09591cp-22},
    {0x1.06eba8214db68p-3,   0x1.5e6f7854bf969p-2,   0x1.4992367c91598p-4,
     0x1.9e2f7634fc5eap-7,   0x1.6eaa892bc10eep-10,  0x1.14a3cd817efacp-13,
     0x1.97eacb1a424b6p-17,  0x1.822f52d60b5dep-21,  0x1.276068b757868p-26,
     0x1.bb683baad78a7p-28,  0x1.2b19b0bda3adap-32,  -0x1.d3d1243afe966p-35,
     -0x1.a25b7650d6eaep-36, 0x1.d6811f5897aafp-37,  -0x1.db09f3e6d2bbep-39,
     0x1.462ec4c6e91cfp-41,  -0x1.5181023869f29p-44, 0x1.12314c859f6efp-47,
     -0x1.640c5294875e5p-51, 0x1.73afcc9ce0004p-55,  -0x1.3762af3f193dap-59,
     0x1.9f50fb33e915ep-64,  -0x1.b2736e0fd6579p-69, 0x1.5c1f93f967179p-74,
     -0x1.9bcd09b1e5f54p-80, 0x1.52292d7960707p-86,  -0x1.57a56282c315bp-93,
     0x1.44e8cbaaff451p-101}};

/// erf(x) = P(t) in f32, where 7.75 x = row + t, |t| <= 1/2 and 0 <= x <= 4.
inline constexpr double erfPieces[32][5] = {
    {0, 0x1.2a2eecp-3, 0x1.55846p-23, -0x1.a86738p-11, 0x1.21b23p-18},
    {0x1.288964p-3, 0x1.25427ep-3, -0x1.3879b8p-9, -0x1.92371p-11,
     0x1.422034p-16},
    {0x1.23b1aep-2, 0x1.16f8cep-3, -0x1.293f36p-8, -0x1.573864p-11,
     0x1.28c3b2p-15},
    {0x1.a9e768p-2, 0x1.00b052p-3, -0x1.9a45f6p-8, -0x1.fe5244p-12,
     0x1.883be2p-15},
    {0x1.11b1b4p-1, 0x1.c8e69ep-4, -0x1.e6def8p-8, -0x1.2f4f7ap-12,
     0x1.b23188p-15},
    {0x1.46e18ep-1, 0x1.8951dp-4, -0x1.05ea2cp-7, -0x1.770a98p-14,
     0x1.7c1446p-15},
    {0x1.73ee74p-1, 0x1.477f52p-4, -0x1.05be9ep-7, 0x1.706de4p-14,
     0x1.5f835ep-15},
    {0x1.98d7fap-1, 0x1.07c28ap-4, -0x1.ebd742p-8, 0x1.d7e23cp-13,
     0x1.df1fccp-16},
    {0x1.b6199cp-1, 0x1.9af084p-5, -0x1.b5e438p-8, 0x1.49a582p-12,
     0x1.1770b2p-16},
    {0x1.cc87f4p-1, 0x1.35a3a4p-5, -0x1.732ceap-8, 0x1.74c91ep-12,
     0x1.348a9ep-18},
    {0x1.dd2adap-1, 0x1.c356a8p-6, -0x1.2ca008p-8, 0x1.7540e2p-12,
     -0x1.c9f862p-20},
    {0x1.e91a5ap-1, 0x1.3e2b3ep-6, -0x1.d22a0cp-9, 0x1.560d34p-12,
     -0x1.5237b4p-17},
    {0x1.f162e4p-1, 0x1.b1e43ep-7, -0x1.5aa3dcp-9, 0x1.2457eep-12,
     -0x1.14d024p-16},
    {0x1.f6f28p-1, 0x1.1e29b6p-7, -0x1.ef79fcp-10, 0x1.d6603ap-13,
     -0x1.d963b4p-17},
    {0x1.fa8f02p-1, 0x1.6d1a1ep-8, -0x1.545b52p-10, 0x1.66709cp-13,
     -0x1.c14cbap-17},
    {0x1.fcd3cap-1, 0x1.c28fap-9, -0x1.c25bd6p-11, 0x1.03e09p-13,
     -0x1.271dd8p-17},
    {0x1.fe34b8p-1, 0x1.0ce818p-9, -0x1.1edb46p-11, 0x1.67acfcp-14,
     -0x1.95cac2p-18},
    {0x1.ff042ep-1, 0x1.36781p-10, -0x1.5f6858p-12, 0x1.dc173ap-15,
     -0x1.b0ba2ep-18},
    {0x1.ff7a26p-1, 0x1.5ab6eep-11, -0x1.9e1978p-13, 0x1.2e06d4p-15,
     -0x1.dece48p-18},
    {0x1.ffbb0cp-1, 0x1.7682e8p-12, -0x1.dd4c02p-14, 0x1.6f8686p-16,
     0x1.8428f2p-22},
    {0x1.ffdd92p-1, 0x1.8749e6p-13, -0x1.032548p-14, 0x1.ad610ep-17,
     -0x1.a37d14p-19},
    {0x1.ffef58p-1, 0x1.8b6e3ap-14, -0x1.13a4cep-15, 0x1.e19414p-18,
     -0x1.864aa8p-20},
    {0x1.fff832p-1, 0x1.8285bp-15, -0x1.236596p-16, 0x1.049ce2p-18,
     0x1.622a94p-20},
    {0x1.fffc74p-1, 0x1.6d71b4p-16, -0x1.08243ap-17, 0x1.0f0132p-19,
     -0x1.25d3acp-19},
    {0x1.fffe7p-1, 0x1.4e331cp-17, -0x1.ae435cp-19, 0x1.0f5ce4p-20,
     -0x1.b1cd4cp-19},
    {0x1.ffff56p-1, 0x1.279e6ep-18, -0x1.f3e0b8p-20, 0x1.05a3bp-21,
     0x1.6a44c4p-26},
    {0x1.ffffbap-1, 0x1.f9d96p-20, -0x1.fe611ep-21, 0x1.e6a8e8p-23,
     0x1.05be5ap-21},
    {0x1.ffffe4p-1, 0x1.a29f0cp-21, -0x1.92c766p-22, 0x1.b41824p-24,
     0x1.46e01ep-24},
    {0x1.fffff6p-1, 0x1.4f1692p-22, -0x1.e3eaecp-21, 0x1.78db02p-25,
     0x1.8ecc4ep-19},
    {0x1.fffffcp-1, 0x1.03706ep-23, -0x1.e8ed5p-24, 0x1.3a16c8p-26,
     0x1.cd445ep-23},
    {0x1.fffffep-1, 0x1.84946cp-25, 0x1.e2bb3cp-22, 0x1.f914fp-28,
     -0x1.f443bap-20},
    {0x1p0, 0x1.fbc2acp-21, 0x1.333444p-17, 0x1.e8c186p-16, 0x1.e6bcc2p-16}};

/// erfc(x) e^(x^2) (1 + 2x) = 1 + v P(v - 1/2) from 0 until erfc underflows,
/// where v = x / (x + 2) in f32 and x / (x + 4) in f64.
inline constexpr Table erfc = {
    {0x1.1ba03ap-1, -0x1.7a9dcp0, 0x1.a13318p0, -0x1.44db24p-1, -0x1.dcb12p-2,
     0x1.a929d2p-2, 0x1.1887e2p-2, -0x1.b2013p-3, -0x1.a2062ap-3},
    {0x1.dd2c8b74febf8p-2,  -0x1.7d8f1c4524751p0,  0x1.8d4ecb405c511p1,
     -0x1.47938f4c72a6dp2,  0x1.c0398cb6f77fep2,   -0x1.00428c9004331p3,
     0x1.e1a9564137f3cp2,   -0x1.625ed08c3d073p2,  0x1.63f260e9b1a02p1,
     -0x1.a2bef631ff782p-2, -0x1.77d6927f27f92p-1, 0x1.4dce77d51402cp-1,
     -0x1.1eb7d4191533fp-4, -0x1.0a0430c4a5b62p-2, 0x1.3620d73843a0cp-3,
     0x1.242ad2dd97961p-4,  -0x1.9f9fc105f6096p-4, -0x1.8db747ddf43bap-7,
     0x1.b20f7197b2b88p-5,  0x1.f9b2a6b4a5909p-12, -0x1.1d99c5ed4b6dfp-6}};

} // namespace weft::libm::fits
