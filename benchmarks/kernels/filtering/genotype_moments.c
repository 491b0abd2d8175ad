// Sums what a regression of a trait on one variant needs, over the samples
// that have both a called genotype and a measured trait.
#include <stddef.h>
#include <stdint.h>

#define NO_CALL (-1)
#define NO_TRAIT INT16_MIN

typedef struct {
  uint32_t samples, heterozygous, homozygous;
  int64_t trait_sum, product_sum;
} moments_t;

void genotype_moments(const int8_t *dosage, const int16_t *trait, size_t count,
                      moments_t *out) {
  moments_t m = {0};
  for (size_t s = 0; s < count; s++) {
    int g = dosage[s];
    if (g == NO_CALL || trait[s] == NO_TRAIT)
      continue;
    m.samples++;
    if (g == 1)
      m.heterozygous++;
    else if (g == 2)
      m.homozygous++;
    m.trait_sum += trait[s];
    m.product_sum += g * trait[s];
  }
  out->samples = m.samples;
  out->heterozygous = m.heterozygous;
  out->homozygous = m.homozygous;
  out->trait_sum = m.trait_sum;
  out->product_sum = m.product_sum;
}

#ifdef SETUP
SETUP(genotype_moments, 60, 60000, 24000000) {
  int8_t *dosage = RANDOM(n, int8_t, -1, 2);
  int16_t *trait = RANDOM(n, int16_t, -3000, 3000);
  for (int i = 0; i < n; i++)
    if (trait[i] < -2800)
      trait[i] = NO_TRAIT;
  moments_t *out = (moments_t *)ZEROS(4, int64_t);
  REPEAT genotype_moments(dosage, trait, n, out);
}
#endif
