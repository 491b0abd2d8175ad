// Turns each sample's Phred-scaled likelihoods into three probabilities.
#include <math.h>
#include <stdint.h>

#define GENOTYPES 3

void genotype_posteriors(float *post, const uint8_t *phred, int samples,
                         float alt_freq) {
  const float ref_freq = 1 - alt_freq;
  const float prior[GENOTYPES] = {ref_freq * ref_freq, 2 * ref_freq * alt_freq,
                                  alt_freq * alt_freq};
  for (; samples > 0; samples--, phred += GENOTYPES, post += GENOTYPES) {
    float total = 0;
    for (int g = 0; g < GENOTYPES; g++) {
      post[g] = prior[g] * powf(10.0f, -0.1f * phred[g]);
      total += post[g];
    }
    for (int g = 0; g < GENOTYPES; g++)
      post[g] /= total;
  }
}

#ifdef SETUP
SETUP(genotype_posteriors, 25, 2000, 5000000) {
  uint8_t *phred = RANDOM(GENOTYPES * n, uint8_t, 0, 99);
  float *post = ZEROS(GENOTYPES * n, float);
  REPEAT genotype_posteriors(post, phred, n, 0.2f);
}
#endif
