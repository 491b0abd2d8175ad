// Discounts cash flows on a yield curve with a level, a slope and a hump.
#include <math.h>
#include <stddef.h>

struct curve {
  double level, slope, hump, tau;
};

struct cash_flow {
  double years, amount;
};

static double zero_rate(const struct curve *c, double t) {
  double x = t / c->tau, decay = exp(-x);
  double loading = (1.0 - decay) / x;
  return c->level + c->slope * loading + c->hump * (loading - decay);
}

double present_value(const struct curve *c, const struct cash_flow *flows,
                     size_t count, double spread) {
  double pv = 0.0;
  for (size_t i = 0; i < count; ++i) {
    double t = flows[i].years;
    pv += flows[i].amount * exp(-(zero_rate(c, t) + spread) * t);
  }
  return pv;
}

#ifdef SETUP
SETUP(present_value, 40, 2000, 6000000) {
  struct curve c = {0.04, -0.015, 0.01, 2.5};
  struct cash_flow *flows = (struct cash_flow *)RANDOM(2 * n, double, 0.1, 30);
  double *pv = ZEROS(1, double);
  REPEAT *pv = present_value(&c, flows, n, 0.002);
}
#endif
