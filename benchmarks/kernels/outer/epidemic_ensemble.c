// Integrates an epidemic model for many parameter sets by the midpoint rule.

enum { S, I, R, VARS };

static void derivative(double dy[VARS], const double y[VARS], double beta,
                       double gamma) {
  double infected = beta * y[S] * y[I], recovered = gamma * y[I];
  dy[S] = -infected;
  dy[I] = infected - recovered;
  dy[R] = recovered;
}

void epidemic_ensemble(int members, const double *beta, const double *gamma,
                       int steps, double h, double *peak,
                       double (*final)[VARS]) {
  for (int m = 0; m < members; m++) {
    double y[VARS] = {0.999, 0.001, 0.0}, mid[VARS], k[VARS];
    peak[m] = y[I];
    for (int step = 0; step < steps; step++) {
      derivative(k, y, beta[m], gamma[m]);
      for (int v = 0; v < VARS; v++)
        mid[v] = y[v] + 0.5 * h * k[v];
      derivative(k, mid, beta[m], gamma[m]);
      for (int v = 0; v < VARS; v++)
        y[v] += h * k[v];
      if (y[I] > peak[m])
        peak[m] = y[I];
    }
    for (int v = 0; v < VARS; v++)
      final[m][v] = y[v];
  }
}

#ifdef SETUP
SETUP(epidemic_ensemble, 14, 500, 200000) {
  double *beta = RANDOM(n, double, 0.2, 0.6),
         *gamma = RANDOM(n, double, 0.05, 0.15);
  double *peak = ZEROS(n, double), *final = ZEROS(VARS * n, double);
  REPEAT epidemic_ensemble(n, beta, gamma, 60, 1.0, peak,
                           (double (*)[VARS]) final);
}
#endif
