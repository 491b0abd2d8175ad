// Evaluates the SABR model's approximate implied volatility at many strikes.
#include <math.h>
#include <stddef.h>

struct sabr {
  double alpha, beta, rho, nu;
};

static double smile(const struct sabr *m, double forward, double strike,
                    double years) {
  const double b = 1.0 - m->beta;
  const double scale = pow(forward * strike, 0.5 * b);
  const double moneyness = log(forward / strike);
  const double z = m->nu / m->alpha * scale * moneyness;
  double ratio = 1.0;
  if (fabs(z) > 1e-7)
    ratio = z / log((sqrt(1.0 - 2.0 * m->rho * z + z * z) + z - m->rho) /
                    (1.0 - m->rho));
  const double q = b * b * moneyness * moneyness;
  const double level = m->alpha / scale;
  const double drift = b * b * level * level / 24.0 +
                       0.25 * m->rho * m->beta * m->nu * level +
                       (2.0 - 3.0 * m->rho * m->rho) * m->nu * m->nu / 24.0;
  return level / (1.0 + q / 24.0 + q * q / 1920.0) * ratio *
         (1.0 + drift * years);
}

void sabr_volatilities(const struct sabr *model, double forward, double years,
                       const double *strikes, double *vols, size_t count) {
  for (size_t i = 0; i < count; i++)
    vols[i] = smile(model, forward, strikes[i], years);
}

#ifdef SETUP
SETUP(sabr_volatilities, 31, 2000, 3000000) {
  struct sabr model = {1.2, 0.6, -0.3, 0.45};
  double *strikes = RANDOM(n, double, 0, 1), *vols = ZEROS(n, double);
  for (int i = 0; i < n; i++) // out of the money on both sides
    strikes[i] = 50 + 90 * strikes[i] + (strikes[i] > 0.5 ? 10 : 0);
  REPEAT sabr_volatilities(&model, 100, 1.5, strikes, vols, n);
}
#endif
