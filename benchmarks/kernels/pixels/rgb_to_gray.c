// Converts packed RGB to luma in fixed point.
#include <stdint.h>

void rgb_to_gray(uint8_t *gray, const uint8_t *rgb, int pixels) {
  for (int i = 0; i < pixels; i++, rgb += 3)
    gray[i] = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8;
}

#ifdef SETUP
SETUP(rgb_to_gray, 50, 60000, 32000000) {
  uint8_t *rgb = RANDOM(3 * n, uint8_t, 0, 255), *gray = ZEROS(n, uint8_t);
  REPEAT rgb_to_gray(gray, rgb, n);
}
#endif
