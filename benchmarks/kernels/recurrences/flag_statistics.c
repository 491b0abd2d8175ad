// Counts how many sequencing reads have each of the 16 bits of their flags set.
#include <stdint.h>
#include <string.h>

void flag_statistics(const uint16_t *flags, uint32_t reads,
                     uint32_t counts[16]) {
  memset(counts, 0, 16 * sizeof *counts);
  for (uint32_t i = 0; i < reads; ++i) {
    const uint16_t f = flags[i];
    for (int bit = 0; bit < 16; ++bit)
      counts[bit] += (f >> bit) & 1;
  }
}

#ifdef SETUP
SETUP(flag_statistics, 60, 8000, 24000000) {
  uint16_t *flags = RANDOM(n, uint16_t, 0, 4095);
  uint32_t *counts = ZEROS(16, uint32_t);
  REPEAT flag_statistics(flags, n, counts);
}
#endif
