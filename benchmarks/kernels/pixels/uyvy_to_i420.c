// Splits packed 4:2:2 video into planes, averaging the chroma of row pairs.
#include <stdint.h>

struct picture {
  uint8_t *plane[3];
  int pitch[3];
};

static void luma_row(const uint8_t *src, uint8_t *y, int width) {
  for (int x = 0; x < width; x++)
    y[x] = src[2 * x + 1];
}

static void chroma_row(const uint8_t *src, int pitch, uint8_t *u, uint8_t *v,
                       int width) {
  for (int x = 0; x < width; x += 2) {
    *u++ = (src[0] + src[pitch] + 1) >> 1;
    *v++ = (src[2] + src[pitch + 2] + 1) >> 1;
    src += 4;
  }
}

void uyvy_to_i420(const struct picture *pic, const uint8_t *src, int pitch,
                  int width, int height) {
  for (int row = 0; row < height; row += 2) {
    uint8_t *y = pic->plane[0] + row * pic->pitch[0];
    luma_row(src, y, width);
    luma_row(src + pitch, y + pic->pitch[0], width);
    chroma_row(src, pitch, pic->plane[1] + row / 2 * pic->pitch[1],
               pic->plane[2] + row / 2 * pic->pitch[2], width);
    src += 2 * pitch;
  }
}

#ifdef SETUP
SETUP(uyvy_to_i420, 32, 160, 5400) {
  uint8_t *src = RANDOM(2 * n * n, uint8_t, 16, 240);
  struct picture pic = {{0}, {n, n / 2, n / 2}};
  pic.plane[0] = ZEROS(n * n, uint8_t);
  pic.plane[1] = ZEROS(n * n / 4, uint8_t);
  pic.plane[2] = ZEROS(n * n / 4, uint8_t);
  REPEAT uyvy_to_i420(&pic, src, 2 * n, n, n);
}
#endif
