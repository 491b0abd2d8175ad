// Gates one half of each token's projection by the other half.
#include <math.h>
#include <stdint.h>

static inline float silu(float x) { return x / (1.0f + expf(-x)); }

void swiglu(float *out, const float *proj, int64_t tokens, int64_t hidden) {
  for (int64_t t = 0; t < tokens; ++t) {
    const float *gate = proj + t * 2 * hidden;
    const float *up = gate + hidden;
    for (int64_t i = 0; i < hidden; ++i)
      out[t * hidden + i] = silu(gate[i]) * up[i];
  }
}

#ifdef SETUP
SETUP(swiglu, 24, 704, 2000000) {
  float *proj = RANDOM(8 * n, float, -6, 6), *out = ZEROS(4 * n, float);
  REPEAT swiglu(out, proj, 4, n);
}
#endif
