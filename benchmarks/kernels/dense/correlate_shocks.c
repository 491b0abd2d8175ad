// Multiplies each scenario's independent shocks by a lower triangular factor.

typedef struct {
  int rows, cols, ld;
  double *data;
} matrix;

#define EL(m, i, j) ((m)->data[(i) * (m)->ld + (j)])

void correlate_shocks(matrix *returns, const matrix *factor,
                      const matrix *shocks, const double *drift) {
  for (int s = 0; s < shocks->rows; s++)
    for (int i = 0; i < factor->rows; i++) {
      EL(returns, s, i) = drift[i];
      for (int k = 0; k <= i; k++)
        EL(returns, s, i) += EL(factor, i, k) * EL(shocks, s, k);
    }
}

#ifdef SETUP
SETUP(correlate_shocks, 10, 70, 450) {
  matrix factor = {n, n, n, RANDOM(n * n, double, -0.1, 0.1)};
  matrix shocks = {3 * n, n, n, RANDOM(3 * n * n, double, -3, 3)};
  matrix returns = {3 * n, n, n, ZEROS(3 * n * n, double)};
  double *drift = RANDOM(n, double, 0, 0.01);
  REPEAT correlate_shocks(&returns, &factor, &shocks, drift);
}
#endif
