// Finds the bin of a fixed-point complex spectrum with the most power.
#include <stdint.h>

typedef struct {
  int16_t re, im;
} cint16;

static inline uint32_t power(cint16 z) {
  return (uint32_t)(z.re * z.re) + (uint32_t)(z.im * z.im);
}

unsigned strongest_carrier(const cint16 *bins, unsigned count, uint32_t *peak) {
  uint32_t most = 0;
  unsigned where = 0;
  for (unsigned k = 0; k < count; k++) {
    uint32_t p = power(bins[k]);
    if (p > most) {
      most = p;
      where = k;
    }
  }
  *peak = most;
  return where;
}

#ifdef SETUP
SETUP(strongest_carrier, 64, 4096, 25000000) {
  cint16 *bins = (cint16 *)RANDOM(2 * n, int16_t, -20000, 20000);
  uint32_t *peak = ZEROS(1, uint32_t);
  unsigned *bin = ZEROS(1, unsigned);
  REPEAT bin[0] = strongest_carrier(bins, n, peak);
}
#endif
