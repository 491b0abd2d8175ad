// Convolves an image with a square kernel, repeating the pixels at its edges.

static int clamp(int v, int lo, int hi) {
  return v < lo ? lo : v > hi ? hi : v;
}

void convolve_2d(float *dst, const float *src, int w, int h,
                 const float *kernel, int radius) {
  int side = 2 * radius + 1;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      float sum = 0;
      for (int ky = 0; ky < side; ky++)
        for (int kx = 0; kx < side; kx++) {
          int sy = clamp(y + ky - radius, 0, h - 1);
          int sx = clamp(x + kx - radius, 0, w - 1);
          sum += kernel[ky * side + kx] * src[sy * w + sx];
        }
      dst[y * w + x] = sum;
    }
}

#ifdef SETUP
SETUP(convolve_2d, 12, 200, 3000) {
  float *src = RANDOM(n * n, float, 0, 1), *kernel = RANDOM(25, float, -1, 1);
  float *dst = ZEROS(n * n, float);
  REPEAT convolve_2d(dst, src, n, n, kernel, 2);
}
#endif
