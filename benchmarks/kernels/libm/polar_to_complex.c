// Rebuilds an interleaved complex spectrum from magnitudes and phases.
#include <math.h>

void polar_to_complex(float *out, const float *magnitude, const float *phase,
                      int bins) {
  for (int k = 0; k < bins; k++) {
    out[2 * k] = magnitude[k] * cosf(phase[k]);
    out[2 * k + 1] = magnitude[k] * sinf(phase[k]);
  }
}

#ifdef SETUP
SETUP(polar_to_complex, 33, 4097, 6000000) {
  float *magnitude = RANDOM(n, float, 0, 1),
        *phase = RANDOM(n, float, -M_PI, M_PI);
  float *out = ZEROS(2 * n, float);
  REPEAT polar_to_complex(out, magnitude, phase, n);
}
#endif
