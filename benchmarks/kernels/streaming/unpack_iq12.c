// Widens a receiver's 12-bit I and Q samples, which share three bytes.
#include <stdint.h>

typedef struct {
  int16_t i, q;
} iq16;

static inline int16_t sign_extend12(unsigned v) {
  return (int)(v ^ 0x800) - 0x800;
}

void unpack_iq12(iq16 *dst, const unsigned char *wire, unsigned samples) {
  while (samples--) {
    dst->i = sign_extend12(wire[0] | (wire[1] & 0x0f) << 8);
    dst->q = sign_extend12(wire[1] >> 4 | wire[2] << 4);
    wire += 3;
    dst++;
  }
}

#ifdef SETUP
SETUP(unpack_iq12, 45, 4096, 14000000) {
  unsigned char *wire = RANDOM(3 * n, unsigned char, 0, 255);
  iq16 *dst = (iq16 *)ZEROS(2 * n, int16_t);
  REPEAT unpack_iq12(dst, wire, n);
}
#endif
