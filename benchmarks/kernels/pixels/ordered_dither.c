// Reduces 10-bit video to 8 bits, adding a repeating pattern before the cut.
#include <stdint.h>

static const uint8_t pattern[4][4] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

typedef struct {
  void *data;
  int pitch; // in bytes
} plane;

void ordered_dither(const plane *dst, const plane *src, unsigned width,
                    unsigned height) {
  for (unsigned y = 0; y < height; y++) {
    const uint16_t *in =
        (const uint16_t *)((const char *)src->data + y * src->pitch);
    uint8_t *out = (uint8_t *)dst->data + y * dst->pitch;
    for (unsigned x = 0; x < width; x++) {
      unsigned v = (in[x] * 4 + pattern[y & 3][x & 3]) >> 4;
      out[x] = v > 255 ? 255 : v;
    }
  }
}

#ifdef SETUP
SETUP(ordered_dither, 24, 200, 5700) {
  plane src = {RANDOM(n * n, uint16_t, 0, 1023), 2 * n};
  plane dst = {ZEROS(n * n, uint8_t), n};
  REPEAT ordered_dither(&dst, &src, n, n);
}
#endif
