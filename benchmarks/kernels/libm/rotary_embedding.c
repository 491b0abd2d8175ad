// Rotates pairs of each token's features by angles that grow with position.
#include <math.h>

void rotary_embedding(float *out, const float *x, const float *inv_freq,
                      int first_pos, int tokens, int dim) {
  for (int t = 0; t < tokens; t++, x += dim, out += dim)
    for (int i = 0; i < dim; i += 2) {
      float angle = (first_pos + t) * inv_freq[i / 2];
      float c = cosf(angle), s = sinf(angle);
      float a = x[i], b = x[i + 1];
      out[i] = a * c - b * s;
      out[i + 1] = a * s + b * c;
    }
}

#ifdef SETUP
SETUP(rotary_embedding, 1, 32, 90000) {
  float *x = RANDOM(128 * n, float, -2, 2), *out = ZEROS(128 * n, float);
  float *inv_freq = ZEROS(64, float);
  for (int i = 0; i < 64; i++)
    inv_freq[i] = pow(10000, -i / 64.0);
  REPEAT rotary_embedding(out, x, inv_freq, 100, n, 128);
}
#endif
