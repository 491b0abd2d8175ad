// Prices European call options.
#include <math.h>

struct option {
  double spot, strike, years, volatility;
};

static double normal_cdf(double x) { return 0.5 * (1 + erf(x * M_SQRT1_2)); }

void black_scholes(double *price, const struct option *options, int n,
                   double rate) {
  for (int i = 0; i < n; i++) {
    const struct option *o = &options[i];
    double spread = o->volatility * sqrt(o->years);
    double d1 =
        (log(o->spot / o->strike) + rate * o->years) / spread + spread / 2;
    price[i] = o->spot * normal_cdf(d1) -
               o->strike * exp(-rate * o->years) * normal_cdf(d1 - spread);
  }
}

#ifdef SETUP
SETUP(black_scholes, 20, 4000, 2500000) {
  struct option *options = (struct option *)RANDOM(4 * n, double, 0.2, 1);
  double *price = ZEROS(n, double);
  REPEAT black_scholes(price, options, n, 0.03);
}
#endif
