// Splits each row of a tile into low and high bands by integer 5/3 lifting.
#include <stddef.h>
#include <stdint.h>

static void lift(int32_t *low, int32_t *high, const int32_t *x, int half) {
  for (int k = 0; k < half - 1; k++)
    high[k] = x[2 * k + 1] - ((x[2 * k] + x[2 * k + 2]) >> 1);
  high[half - 1] = x[2 * half - 1] - x[2 * half - 2];

  low[0] = x[0] + ((high[0] + 1) >> 1);
  for (int k = 1; k < half; k++)
    low[k] = x[2 * k] + ((high[k - 1] + high[k] + 2) >> 2);
}

void wavelet_rows(int32_t *dst, const int32_t *src, ptrdiff_t stride, int width,
                  int height) {
  for (; height > 0; height--, src += stride, dst += stride)
    lift(dst, dst + width / 2, src, width / 2);
}

#ifdef SETUP
SETUP(wavelet_rows, 22, 128, 3500) {
  int stride = n + 8;
  int32_t *src = RANDOM(n * stride, int32_t, -2048, 2047);
  int32_t *dst = ZEROS(n * stride, int32_t);
  REPEAT wavelet_rows(dst, src, stride, n, n);
}
#endif
