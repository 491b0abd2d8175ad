// Finds the yield of each bond from its price by Newton's method.
#include <math.h>

typedef struct {
  double price, coupon;
} bond;

static double solve(const bond *b, int periods) {
  double v = 1.0 / (1.0 + b->coupon / b->price);
  for (int iter = 0; iter < 20; iter++) {
    double pv = 100.0 + b->coupon, slope = 0.0;
    for (int t = periods - 1; t > 0; t--) {
      slope = slope * v + pv;
      pv = pv * v + b->coupon;
    }
    double step = (pv * v - b->price) / (slope * v + pv);
    v -= step;
    if (fabs(step) < 1e-12)
      break;
  }
  return 1.0 / v - 1.0;
}

void bond_yields(double *yields, const bond *bonds, int count, int periods) {
  for (int i = 0; i < count; i++)
    yields[i] = solve(&bonds[i], periods);
}

#ifdef SETUP
SETUP(bond_yields, 19, 2000, 400000) {
  bond *bonds = (bond *)RANDOM(2 * n, double, 2, 5);
  for (int i = 0; i < n; i++)
    bonds[i].price = 50 + 14 * bonds[i].price;
  double *yields = ZEROS(n, double);
  REPEAT bond_yields(yields, bonds, n, 20);
}
#endif
