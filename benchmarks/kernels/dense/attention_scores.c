// Scores each token's query against the keys up to its own, for every head.
#include <stddef.h>

struct attention {
  int tokens, heads, head_dim;
  float scale;
};

static float dot(const float *a, const float *b, int n) {
  float sum = 0.0f;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

void attention_scores(float *scores, const float *q, const float *k,
                      const struct attention *cfg) {
  const int T = cfg->tokens, D = cfg->head_dim;
  const size_t width = (size_t)cfg->heads * D;
  for (int h = 0; h < cfg->heads; h++)
    for (int t = 0; t < T; t++) {
      float *row = scores + ((size_t)h * T + t) * T;
      const float *query = q + t * width + h * D;
      for (int s = 0; s <= t; s++)
        row[s] = dot(query, k + s * width + h * D, D) * cfg->scale;
    }
}

#ifdef SETUP
SETUP(attention_scores, 12, 96, 1100) {
  struct attention cfg = {n, 4, 64, 0.125f};
  float *q = RANDOM(n * 256, float, -1, 1), *k = RANDOM(n * 256, float, -1, 1);
  float *scores = ZEROS(4 * n * n, float);
  REPEAT attention_scores(scores, q, k, &cfg);
}
#endif
