// Packs 32-bit pixels for a 16-bit display.
#include <stdint.h>

void pack_rgb565(uint16_t *dst, const uint32_t *src, int count) {
  for (; count > 0; count--) {
    uint32_t p = *src++;
    *dst++ = (p >> 8 & 0xf800) | (p >> 5 & 0x07e0) | (p >> 3 & 0x001f);
  }
}

#ifdef SETUP
SETUP(pack_rgb565, 40, 40000, 20000000) {
  uint32_t *src = RANDOM(n, uint32_t, 0, 0xffffffff);
  uint16_t *dst = ZEROS(n, uint16_t);
  REPEAT pack_rgb565(dst, src, n);
}
#endif
