// Finds the largest relative fall of a price from an earlier peak.

double max_drawdown(const double *price, int days) {
  double peak = price[0], worst = 0;
  for (int t = 1; t < days; t++) {
    if (price[t] > peak)
      peak = price[t];
    double fall = (peak - price[t]) / peak;
    if (fall > worst)
      worst = fall;
  }
  return worst;
}

#ifdef SETUP
SETUP(max_drawdown, 30, 10000, 16000000) {
  double *price = RANDOM(n, double, 50, 150), *worst = ZEROS(1, double);
  REPEAT worst[0] = max_drawdown(price, n);
}
#endif
