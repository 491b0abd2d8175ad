// Draws the pixels of a span that are nearer than what is already there.
#include <stdint.h>

void depth_test(uint32_t *frame, float *zbuffer, const uint32_t *color,
                const float *z, int len) {
  for (int x = 0; x < len; x++)
    if (z[x] <= zbuffer[x]) {
      zbuffer[x] = z[x];
      frame[x] = color[x];
    }
}

#ifdef SETUP
SETUP(depth_test, 35, 50000, 8000000) {
  uint32_t *frame = ZEROS(n, uint32_t),
           *color = RANDOM(n, uint32_t, 0, 0xffffff);
  float *zbuffer = RANDOM(n, float, 0, 1), *z = RANDOM(n, float, 0, 1);
  REPEAT depth_test(frame, zbuffer, color, z, n);
}
#endif
