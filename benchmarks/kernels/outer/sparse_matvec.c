// Multiplies a matrix in compressed rows by a vector.

struct csr {
  int rows;
  const int *start, *column;
  const double *value;
};

void sparse_matvec(double *y, const struct csr *a, const double *x) {
  for (int i = 0; i < a->rows; i++) {
    double sum = 0;
    for (int k = a->start[i]; k < a->start[i + 1]; k++)
      sum += a->value[k] * x[a->column[k]];
    y[i] = sum;
  }
}

#ifdef SETUP
SETUP(sparse_matvec, 16, 5000, 800000) {
  int *start = RANDOM(n + 1, int, 3, 20);
  for (int i = 0; i < n; i++)
    start[i + 1] += start[i];
  struct csr a = {n, start, RANDOM(start[n], int, 0, n - 1),
                  RANDOM(start[n], double, -1, 1)};
  double *x = RANDOM(n, double, -1, 1), *y = ZEROS(n, double);
  REPEAT sparse_matvec(y, &a, x);
}
#endif
