// Converts 8-bit RGB pixels to planes of hue, saturation and value.
#include <stddef.h>
#include <stdint.h>

struct rgb {
  uint8_t r, g, b;
};

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void rgb_to_hsv(float *hue, float *sat, float *val, const struct rgb *px,
                size_t count) {
  for (size_t i = 0; i < count; i++) {
    int r = px[i].r, g = px[i].g, b = px[i].b;
    int hi = MAX(r, MAX(g, b)), lo = MIN(r, MIN(g, b));
    float span = hi - lo, h;
    if (hi == lo)
      h = 0;
    else if (hi == r)
      h = (g - b) / span;
    else if (hi == g)
      h = 2 + (b - r) / span;
    else
      h = 4 + (r - g) / span;
    h *= 60;
    hue[i] = h < 0 ? h + 360 : h;
    sat[i] = hi ? span / hi : 0;
    val[i] = hi * (1.0f / 255);
  }
}

#ifdef SETUP
SETUP(rgb_to_hsv, 35, 50000, 6500000) {
  struct rgb *px = (struct rgb *)RANDOM(3 * n, uint8_t, 0, 255);
  float *hue = ZEROS(n, float), *sat = ZEROS(n, float), *val = ZEROS(n, float);
  REPEAT rgb_to_hsv(hue, sat, val, px, n);
}
#endif
