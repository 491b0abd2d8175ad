// Counts the steps that each point of a view takes to escape.

void mandelbrot(int *steps, int w, int h, float left, float top, float pixel,
                int limit) {
  for (int py = 0; py < h; py++)
    for (int px = 0; px < w; px++) {
      float cx = left + px * pixel, cy = top + py * pixel, x = 0, y = 0;
      int k = 0;
      while (k < limit && x * x + y * y <= 4) {
        float t = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = t;
        k++;
      }
      steps[py * w + px] = k;
    }
}

#ifdef SETUP
SETUP(mandelbrot, 12, 128, 1500) {
  int *steps = ZEROS(n * n, int);
  REPEAT mandelbrot(steps, n, n, -2, -1.25f, 2.5f / n, 100);
}
#endif
