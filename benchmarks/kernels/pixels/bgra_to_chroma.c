// Makes one row of subsampled U and V from two rows of BGRA pixels.
#include <stdint.h>

typedef struct {
  uint8_t b, g, r, a;
} bgra;

#define MEAN(c) ((top[0].c + top[1].c + bottom[0].c + bottom[1].c + 2) >> 2)

static inline uint8_t to_u(int r, int g, int b) {
  return (uint8_t)((112 * b - 74 * g - 38 * r + 0x8080) >> 8);
}

static inline uint8_t to_v(int r, int g, int b) {
  return (uint8_t)((112 * r - 94 * g - 18 * b + 0x8080) >> 8);
}

void bgra_to_chroma(const bgra *top, const bgra *bottom, uint8_t *u, uint8_t *v,
                    int width) {
  for (int x = 0; x < width - 1; x += 2) {
    int r = MEAN(r), g = MEAN(g), b = MEAN(b);
    *u++ = to_u(r, g, b);
    *v++ = to_v(r, g, b);
    top += 2;
    bottom += 2;
  }
}

#ifdef SETUP
SETUP(bgra_to_chroma, 64, 1920, 11000000) {
  bgra *rows = (bgra *)RANDOM(8 * n, uint8_t, 0, 255);
  uint8_t *u = ZEROS(n / 2, uint8_t), *v = ZEROS(n / 2, uint8_t);
  REPEAT bgra_to_chroma(rows, rows + n, u, v, n);
}
#endif
