// Factors a diagonally dominant matrix in place, without pivoting.

void lu_decompose(double *a, int n) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i * n + k] /= a[k * n + k];
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

#ifdef SETUP
SETUP(lu_decompose, 12, 200, 1200) {
  double *original = RANDOM(n * n, double, -1, 1), *a = ZEROS(n * n, double);
  for (int i = 0; i < n; i++)
    original[i * n + i] += n;
  REPEAT lu_decompose(memcpy(a, original, sizeof(double[n][n])), n);
}
#endif
