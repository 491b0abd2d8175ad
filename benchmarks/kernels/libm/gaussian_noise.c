// Turns pairs of random words into pairs of normal deviates.
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static const double two_pi = 6.283185307179586;

static double open_unit(uint32_t bits) { return (bits + 0.5) / 4294967296.0; }

void gaussian_noise(double *z, const uint32_t *bits, size_t n, double mean,
                    double sigma) {
  for (size_t i = 0; i + 1 < n; i += 2) {
    double radius = sigma * sqrt(-2.0 * log(open_unit(bits[i])));
    double theta = two_pi * open_unit(bits[i + 1]);
    z[i] = mean + radius * cos(theta);
    z[i + 1] = mean + radius * sin(theta);
  }
}

#ifdef SETUP
SETUP(gaussian_noise, 44, 3000, 7000000) {
  uint32_t *bits = RANDOM(n, uint32_t, 0, UINT32_MAX);
  double *z = ZEROS(n, double);
  REPEAT gaussian_noise(z, bits, n, 0.01, 0.2);
}
#endif
