// Copies a sequence without the values that equal their predecessor.
#include <stdint.h>

int drop_repeats(uint16_t *out, const uint16_t *in, int n) {
  if (n == 0)
    return 0;
  int k = 0;
  out[k++] = in[0];
  for (int i = 1; i < n; i++)
    if (in[i] != in[i - 1])
      out[k++] = in[i];
  return k;
}

#ifdef SETUP
SETUP(drop_repeats, 50, 150000, 32000000) {
  uint16_t *in = RANDOM(n, uint16_t, 0, 2), *out = ZEROS(n, uint16_t);
  int *count = ZEROS(1, int);
  REPEAT count[0] = drop_repeats(out, in, n);
}
#endif
