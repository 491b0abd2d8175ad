// Finds the magnitude and phase of radio samples with shifts and additions.
#include <stddef.h>
#include <stdint.h>

#define STAGES 14

// atan(2^-k), where 65,536 is a whole turn.
static const int16_t angle[STAGES] = {8192, 4836, 2555, 1297, 651, 326, 163,
                                      81,   41,   20,   10,   5,   3,   1};

void cordic_phase(const int16_t *iq, size_t samples, uint16_t *magnitude,
                  uint16_t *phase) {
  for (size_t s = 0; s < samples; s++) {
    int32_t x = iq[2 * s] * 16, y = iq[2 * s + 1] * 16, z = 0;
    if (x < 0) {
      x = -x;
      y = -y;
      z = 32768;
    }
    for (int k = 0; k < STAGES; k++) {
      int32_t dx = y >> k, dy = x >> k;
      if (y >= 0) {
        x += dx;
        y -= dy;
        z += angle[k];
      } else {
        x -= dx;
        y += dy;
        z -= angle[k];
      }
    }
    magnitude[s] = (uint16_t)((x >> 4) * 19898 >> 15);
    phase[s] = (uint16_t)z;
  }
}

#ifdef SETUP
SETUP(cordic_phase, 48, 8000, 1500000) {
  int16_t *iq = RANDOM(2 * n, int16_t, -20000, 20000);
  uint16_t *magnitude = ZEROS(n, uint16_t), *phase = ZEROS(n, uint16_t);
  REPEAT cordic_phase(iq, n, magnitude, phase);
}
#endif
