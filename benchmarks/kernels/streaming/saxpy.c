// Adds a multiple of one vector to another.

void saxpy(int n, float a, const float *x, float *y) {
  for (int i = 0; i < n; i++)
    y[i] += a * x[i];
}

#ifdef SETUP
SETUP(saxpy, 27, 4000, 16000000) {
  float *x = RANDOM(n, float, -1, 1), *y = RANDOM(n, float, -1, 1);
  REPEAT saxpy(n, 0.5f, x, y);
}
#endif
