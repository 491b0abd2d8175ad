// Computes the covariance matrix of centred observations, one in each row.

void covariance(double *cov, const double *x, int samples, int vars) {
  for (int i = 0; i < vars; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int s = 0; s < samples; s++)
        sum += x[s * vars + i] * x[s * vars + j];
      cov[i * vars + j] = cov[j * vars + i] = sum / (samples - 1);
    }
}

#ifdef SETUP
SETUP(covariance, 10, 150, 800) {
  double *x = RANDOM(2 * n * n, double, -1, 1), *cov = ZEROS(n * n, double);
  REPEAT covariance(cov, x, 2 * n, n);
}
#endif
