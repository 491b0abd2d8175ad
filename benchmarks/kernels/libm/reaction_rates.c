// Evaluates a reaction's Arrhenius rate in each cell that is hot enough.
#include <math.h>

#define GAS_CONSTANT 8.314462618

struct reaction {
  double prefactor, exponent, activation, ignition;
};

void reaction_rates(int ncells, const struct reaction *r, const double *temp,
                    const double *fuel, const double *oxygen, double *rate) {
  for (int c = 0; c < ncells; c++) {
    const double T = temp[c];
    if (T < r->ignition) {
      rate[c] = 0.0;
    } else {
      double k = r->prefactor *
                 exp(r->exponent * log(T) - r->activation / (GAS_CONSTANT * T));
      rate[c] = k * fuel[c] * sqrt(oxygen[c]);
    }
  }
}

#ifdef SETUP
SETUP(reaction_rates, 29, 50000, 3000000) {
  struct reaction r = {3.5e4, 0.7, 7.1e4, 600};
  double *temp = RANDOM(n, double, 300, 2400), *rate = ZEROS(n, double);
  double *fuel = RANDOM(n, double, 0.01, 1),
         *oxygen = RANDOM(n, double, 0.01, 1);
  REPEAT reaction_rates(n, &r, temp, fuel, oxygen, rate);
}
#endif
