// Differentiates a field along the three axes of each spectral element.
#include <stddef.h>

#define P 8
#define AT(k, j, i) (((k) * P + (j)) * P + (i))

struct gradient {
  double *r, *s, *t;
};

void element_derivatives(size_t elements, const double *D, const double *field,
                         struct gradient g) {
  for (size_t e = 0; e < elements; e++) {
    const size_t base = e * P * P * P;
    const double *u = field + base;
    for (int k = 0; k < P; k++)
      for (int j = 0; j < P; j++)
        for (int i = 0; i < P; i++) {
          double ur = 0.0, us = 0.0, ut = 0.0;
          for (int l = 0; l < P; l++) {
            ur += D[l * P + i] * u[AT(k, j, l)];
            us += D[l * P + j] * u[AT(k, l, i)];
            ut += D[l * P + k] * u[AT(l, j, i)];
          }
          g.r[base + AT(k, j, i)] = ur;
          g.s[base + AT(k, j, i)] = us;
          g.t[base + AT(k, j, i)] = ut;
        }
  }
}

#ifdef SETUP
SETUP(element_derivatives, 1, 8, 6000) {
  double *D = RANDOM(P * P, double, -4, 4);
  double *field = RANDOM(n * 512, double, -1, 1);
  struct gradient g;
  g.r = ZEROS(n * 512, double);
  g.s = ZEROS(n * 512, double);
  g.t = ZEROS(n * 512, double);
  REPEAT element_derivatives(n, D, field, g);
}
#endif
