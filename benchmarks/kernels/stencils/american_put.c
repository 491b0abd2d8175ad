// Prices a put with early exercise by rolling a binomial tree back in place.

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define TICK 0.01 // what a worthless option is closed at

double american_put(double *value, double *spot, const double *final_spot,
                    int steps, double strike, double up, double p_up,
                    double discount) {
  const double pu = discount * p_up, pd = discount * (1.0 - p_up);
  for (int j = 0; j <= steps; j++) {
    spot[j] = final_spot[j];
    value[j] = MAX(strike - spot[j], TICK);
  }
  for (int t = steps - 1; t >= 0; t--)
    for (int j = 0; j <= t; j++) {
      double hold = pd * value[j] + pu * value[j + 1];
      spot[j] *= up;
      value[j] = MAX(hold, strike - spot[j]);
    }
  return value[0];
}

#ifdef SETUP
SETUP(american_put, 30, 500, 12000) {
  double *value = ZEROS(n + 1, double), *spot = ZEROS(n + 1, double);
  double *final_spot = ZEROS(n + 1, double), *price = ZEROS(1, double);
  double up = exp(0.25 / sqrt(n)), growth = exp(0.03 / n);
  double p_up = (growth - 1 / up) / (up - 1 / up);
  for (int j = 0; j <= n; j++)
    final_spot[j] = 100 * pow(up, 2 * j - n);
  REPEAT *price =
      american_put(value, spot, final_spot, n, 105, up, p_up, 1 / growth);
}
#endif
