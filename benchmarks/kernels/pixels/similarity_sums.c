// Gathers the sums from which SSIM is computed, for a row of 8 x 8 blocks.
#include <stdint.h>

struct block_sums {
  uint32_t a, b, aa, bb, ab;
};

static void sum_block(const uint8_t *a, int a_pitch, const uint8_t *b,
                      int b_pitch, struct block_sums *s) {
  uint32_t sa = 0, sb = 0, saa = 0, sbb = 0, sab = 0;
  for (int i = 0; i < 8; i++, a += a_pitch, b += b_pitch) {
    for (int j = 0; j < 8; j++) {
      sa += a[j];
      sb += b[j];
      saa += a[j] * a[j];
      sbb += b[j] * b[j];
      sab += a[j] * b[j];
    }
  }
  *s = (struct block_sums){sa, sb, saa, sbb, sab};
}

void similarity_sums(const uint8_t *source, int source_pitch,
                     const uint8_t *decoded, int decoded_pitch, int blocks,
                     struct block_sums *sums) {
  for (int k = 0; k < blocks; k++)
    sum_block(source + 8 * k, source_pitch, decoded + 8 * k, decoded_pitch,
              &sums[k]);
}

#ifdef SETUP
SETUP(similarity_sums, 8, 240, 700000) {
  uint8_t *source = RANDOM(64 * n, uint8_t, 0, 255);
  uint8_t *decoded = RANDOM(8 * (8 * n + 32), uint8_t, 0, 255);
  struct block_sums *sums = (struct block_sums *)ZEROS(5 * n, uint32_t);
  REPEAT similarity_sums(source, 8 * n, decoded, 8 * n + 32, n, sums);
}
#endif
