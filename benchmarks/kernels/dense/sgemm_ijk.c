// Multiplies matrices as the textbook does, one dot product for each result.

void sgemm_ijk(int m, int n, int k, const float *a, const float *b, float *c) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int p = 0; p < k; p++)
        sum += a[i * k + p] * b[p * n + j];
      c[i * n + j] = sum;
    }
}

#ifdef SETUP
SETUP(sgemm_ijk, 12, 200, 1000) {
  float *a = RANDOM(n * n, float, -1, 1), *b = RANDOM(n * n, float, -1, 1);
  float *c = ZEROS(n * n, float);
  REPEAT sgemm_ijk(n, n, n, a, b, c);
}
#endif
