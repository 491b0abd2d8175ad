// Evaluates the short-range part of an Ewald sum for a list of charge pairs.
#include <math.h>

struct ewald {
  double alpha, coulomb;
};

void screened_coulomb(const struct ewald *ew, unsigned pairs, const double *rsq,
                      const double *qq, double *energy, double *force) {
  const double two_over_root_pi = 1.1283791670955126;
  for (unsigned k = 0; k < pairs; ++k) {
    double r = sqrt(rsq[k]);
    double ar = ew->alpha * r;
    double bare = ew->coulomb * qq[k] / r;
    double screen = erfc(ar);
    energy[k] = bare * screen;
    force[k] = bare * (screen + two_over_root_pi * ar * exp(-ar * ar)) / rsq[k];
  }
}

#ifdef SETUP
SETUP(screened_coulomb, 44, 1000, 2500000) {
  struct ewald ew = {0.3, 332.06};
  double *rsq = RANDOM(n, double, 2, 100), *qq = RANDOM(n, double, -0.7, 0.7);
  double *energy = ZEROS(n, double), *force = ZEROS(n, double);
  REPEAT screened_coulomb(&ew, n, rsq, qq, energy, force);
}
#endif
