// Smooths an image by weights that fall with distance and with contrast.
#include <math.h>

#define RADIUS 1
#define SQR(v) ((v) * (v))

void bilateral_filter(float *dst, const float *src, int w, int h,
                      float sigma_space, float sigma_range) {
  const float ks = -0.5f / SQR(sigma_space), kr = -0.5f / SQR(sigma_range);
  for (int y = RADIUS; y < h - RADIUS; y++)
    for (int x = RADIUS; x < w - RADIUS; x++) {
      float centre = src[y * w + x], sum = 0, total = 0;
      for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
          float v = src[(y + dy) * w + x + dx];
          float weight = expf(ks * (dx * dx + dy * dy) + kr * SQR(v - centre));
          sum += weight * v;
          total += weight;
        }
      dst[y * w + x] = sum / total;
    }
}

#ifdef SETUP
SETUP(bilateral_filter, 14, 80, 1800) {
  float *src = RANDOM(n * n, float, 0, 1), *dst = ZEROS(n * n, float);
  REPEAT bilateral_filter(dst, src, n, n, 1.2f, 0.25f);
}
#endif
