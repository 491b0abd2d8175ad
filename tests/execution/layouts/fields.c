// Records whose fields are read under conditions, in pairs or through a window.
#include "tests/execution/harness/support.h"

struct Trade {
  uint32_t time;
  float price;
  uint16_t symbol;
  int8_t side;
  uint8_t flags;
};

KERNEL long turnover(const struct Trade *tape, size_t n, uint16_t symbol) {
  long total = 0;
  for (const struct Trade *t = tape; t < tape + n; t++) { // vectorized
    if ((t->symbol & 3) != symbol || (t->flags & 2))
      continue;
    total += t->side * (long)(t->time >> 9) + (t->price > 0);
  }
  return total;
}

// The last pair has no second byte, and the first triple no first.
KERNEL void afterMarks(uint8_t *out, const uint8_t *text, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = text[2 * i] & 1 ? text[2 * i + 1] : 0;
}

KERNEL void beforeMarks(short *out, const short *x, int n) {
  for (int i = n - 1; i >= 0; i--) // vectorized
    out[i] = x[3 * i] > 0 ? x[3 * i - 1] : 0;
}

KERNEL void interpolate(float *restrict out, const float *table, const int *at,
                        int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = table[at[i]] - 0.5f * table[at[i] + 1];
}

KERNEL void resample(int *restrict out, const short *wave, uint64_t position,
                     int64_t step, int n) {
  for (int i = 0; i < n; i++, position += step) { // vectorized
    const short *s = wave + (position >> 12);
    out[i] = s[0] + ((s[1] - s[0]) * (int)(position & 4095) >> 12);
  }
}

KERNEL void stretch(float *restrict out, const float *in, float ratio, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[(int)(i * ratio)];
}

KERNEL void dither(uint8_t *out, const uint16_t *in, unsigned y, unsigned n) {
  static const uint8_t pattern[2][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}};
  for (unsigned x = 0; x < n; x++) // vectorized
    out[x] = (in[x] + pattern[y & 1][x & 3]) >> 8;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    RECORD(turnover((struct Trade *)ARRAY(unsigned, 3 * n), n, n % 4));
    if (n == 0)
      continue;
    uint8_t *text = ARRAY(uint8_t, 2 * n - 1);
    text[2 * n - 2] = 0;
    afterMarks(ARRAY(uint8_t, n), text, n);
    short *x = ARRAY(short, 3 * n - 2);
    x[0] = 0;
    beforeMarks(ARRAY(short, n), x, n);
    interpolate(ARRAY(float, n), ARRAY(float, 300), ARRAY_IN(int, n, 0, 298), n);
    int step = n % 11 * 1000, span = (n - 1) * step;
    resample(ARRAY(int, n), ARRAY(short, (span >> 12) + 2), 0, step, n);
    resample(ARRAY(int, n), ARRAY(short, (span >> 12) + 2), span, -step, n);
    float ratio = n % 9 * 0.3f;
    stretch(ARRAY(float, n), ARRAY(float, (int)((n - 1) * ratio) + 1), ratio, n);
    dither(ARRAY(uint8_t, n), ARRAY(uint16_t, n), n, n);
  }
}
