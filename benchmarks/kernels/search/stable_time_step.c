// Finds the longest time step that no cell's fastest wave outruns.
#include <float.h>
#include <math.h>

enum { DENSITY, MOMENTUM, ENERGY, FIELDS };

double stable_time_step(long cells, double *const state[FIELDS],
                        const double *width, double gamma) {
  double dt = DBL_MAX;
  for (long i = 0; i < cells; i++) {
    double rho = state[DENSITY][i];
    double u = state[MOMENTUM][i] / rho;
    double p = (gamma - 1.0) * (state[ENERGY][i] - 0.5 * rho * u * u);
    double speed = fabs(u) + sqrt(gamma * p / rho);
    dt = fmin(dt, width[i] / speed);
  }
  return 0.8 * dt;
}

#ifdef SETUP
SETUP(stable_time_step, 30, 1000, 3000000) {
  double *state[FIELDS];
  state[DENSITY] = RANDOM(n, double, 0.5, 2);
  state[MOMENTUM] = RANDOM(n, double, -1, 1);
  state[ENERGY] = RANDOM(n, double, 2, 5);
  double *width = RANDOM(n, double, 0.01, 0.02), *dt = ZEROS(1, double);
  REPEAT *dt = stable_time_step(n, state, width, 1.4);
}
#endif
