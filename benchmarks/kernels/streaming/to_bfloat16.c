// Rounds floats to their upper 16 bits, with ties to even and NaNs kept quiet.
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  uint16_t bits;
} bf16;

static inline bf16 narrow(float f) {
  uint32_t u;
  bf16 h;
  memcpy(&u, &f, sizeof u);
  if ((u & 0x7fffffff) > 0x7f800000)
    h.bits = (u >> 16) | 0x40;
  else
    h.bits = (u + 0x7fff + ((u >> 16) & 1)) >> 16;
  return h;
}

void to_bfloat16(const float *src, bf16 *dst, size_t count) {
  for (size_t i = 0; i < count; i++)
    dst[i] = narrow(src[i]);
}

#ifdef SETUP
SETUP(to_bfloat16, 47, 5000, 16000000) {
  float *src = RANDOM(n, float, -8, 8);
  bf16 *dst = (bf16 *)ZEROS(n, uint16_t);
  REPEAT to_bfloat16(src, dst, n);
}
#endif
