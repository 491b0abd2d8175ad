// Advances a two-dimensional electromagnetic field by one time step.

struct grid {
  int nx, ny;
  float *ez, *hx, *hy;
  const float *inv_eps;
  float courant;
};

#define AT(field, i, j) g->field[(i) * g->ny + (j)]

void fdtd_step(struct grid *g) {
  int i, j;
  for (i = 0; i < g->nx - 1; i++)
    for (j = 0; j < g->ny - 1; j++) {
      AT(hx, i, j) -= g->courant * (AT(ez, i, j + 1) - AT(ez, i, j));
      AT(hy, i, j) += g->courant * (AT(ez, i + 1, j) - AT(ez, i, j));
    }
  for (i = 1; i < g->nx - 1; i++)
    for (j = 1; j < g->ny - 1; j++) {
      float curl =
          (AT(hy, i, j) - AT(hy, i - 1, j)) - (AT(hx, i, j) - AT(hx, i, j - 1));
      AT(ez, i, j) += g->courant * AT(inv_eps, i, j) * curl;
    }
}

#ifdef SETUP
SETUP(fdtd_step, 18, 100, 2500) {
  struct grid g = {.nx = n, .ny = n, .courant = 0.5f};
  g.ez = RANDOM(n * n, float, -1, 1);
  g.hx = ZEROS(n * n, float);
  g.hy = ZEROS(n * n, float);
  g.inv_eps = RANDOM(n * n, float, 0.25, 1);
  // Conducting walls keep the field's energy constant.
  for (int i = 0; i < n; i++)
    g.ez[i] = g.ez[(n - 1) * n + i] = g.ez[i * n] = g.ez[i * n + n - 1] = 0;
  REPEAT fdtd_step(&g);
}
#endif
