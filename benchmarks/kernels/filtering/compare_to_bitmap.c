// Sets one bit for each price that is under a limit.
#include <stddef.h>
#include <stdint.h>

void compare_to_bitmap(uint64_t *bitmap, const float *prices, size_t words,
                       float limit) {
  for (size_t w = 0; w < words; w++) {
    uint64_t bits = 0;
    for (int b = 0; b < 64; b++)
      if (prices[w * 64 + b] < limit)
        bits |= (uint64_t)1 << b;
    bitmap[w] = bits;
  }
}

#ifdef SETUP
SETUP(compare_to_bitmap, 1, 1000, 500000) {
  float *prices = RANDOM(64 * n, float, 0, 100);
  uint64_t *bitmap = ZEROS(n, uint64_t);
  REPEAT compare_to_bitmap(bitmap, prices, n, 40);
}
#endif
