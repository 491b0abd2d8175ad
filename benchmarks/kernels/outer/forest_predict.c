// Adds up, for each sample, the leaves it reaches in complete decision trees.
#include <stddef.h>

#define DEPTH 6
#define LEAVES (1 << DEPTH)

struct forest {
  int trees;
  const int *feature; // LEAVES for each tree, with the root at 1
  const float *threshold, *leaf;
};

void forest_predict(const struct forest *f, const float *samples, size_t count,
                    size_t features, float *scores) {
  for (size_t i = 0; i < count; i++) {
    const float *x = samples + i * features;
    float score = 0;
    for (int t = 0; t < f->trees; t++) {
      int base = t * LEAVES, node = 1;
      for (int d = 0; d < DEPTH; d++)
        node =
            2 * node + (x[f->feature[base + node]] > f->threshold[base + node]);
      score += f->leaf[base + node - LEAVES];
    }
    scores[i] = score;
  }
}

#ifdef SETUP
SETUP(forest_predict, 20, 1000, 400000) {
  struct forest f = {.trees = 16};
  f.feature = RANDOM(16 * LEAVES, int, 0, 19);
  f.threshold = RANDOM(16 * LEAVES, float, 0.2, 0.8);
  f.leaf = RANDOM(16 * LEAVES, float, -1, 1);
  float *samples = RANDOM(20 * n, float, 0, 1), *scores = ZEROS(n, float);
  REPEAT forest_predict(&f, samples, n, 20, scores);
}
#endif
