// Turns an image's gradients into magnitudes and bins of direction.
#include <math.h>
#include <stdint.h>

#define BINS 9
#define PI_F 3.14159265f

void gradient_orientation(float *magnitude, uint8_t *bin, const int16_t *gx,
                          const int16_t *gy, int pixels) {
  for (int i = 0; i < pixels; i++) {
    float dx = gx[i], dy = gy[i];
    float angle = atan2f(dy, dx);
    if (angle < 0)
      angle += PI_F;
    magnitude[i] = sqrtf(dx * dx + dy * dy);
    bin[i] = (int)(angle * (BINS / PI_F)) % BINS;
  }
}

#ifdef SETUP
SETUP(gradient_orientation, 36, 50000, 4000000) {
  int16_t *gx = RANDOM(n, int16_t, -255, 255),
          *gy = RANDOM(n, int16_t, -255, 255);
  float *magnitude = ZEROS(n, float);
  uint8_t *bin = ZEROS(n, uint8_t);
  REPEAT gradient_orientation(magnitude, bin, gx, gy, n);
}
#endif
