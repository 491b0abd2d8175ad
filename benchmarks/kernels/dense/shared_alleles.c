// Compares every two people's genotypes, at the markers that both have.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define MISSING 3

void shared_alleles(float *similarity, const uint8_t *genotypes, size_t people,
                    size_t markers) {
  for (size_t a = 0; a < people; a++) {
    const uint8_t *ga = &genotypes[a * markers];
    for (size_t b = 0; b <= a; b++) {
      const uint8_t *gb = &genotypes[b * markers];
      unsigned shared = 0, called = 0;
      for (size_t m = 0; m < markers; m++) {
        if (ga[m] == MISSING || gb[m] == MISSING)
          continue;
        shared += 2 - abs(ga[m] - gb[m]);
        called++;
      }
      float s = called ? shared / (2.0f * called) : 0.0f;
      similarity[a * people + b] = similarity[b * people + a] = s;
    }
  }
}

#ifdef SETUP
SETUP(shared_alleles, 7, 64, 260) {
  int markers = 8 * n;
  uint8_t *genotypes = RANDOM(n * markers, uint8_t, 0, 60);
  for (int i = 0; i < n * markers; i++)
    genotypes[i] /= 20;
  float *similarity = ZEROS(n * n, float);
  REPEAT shared_alleles(similarity, genotypes, n, markers);
}
#endif
