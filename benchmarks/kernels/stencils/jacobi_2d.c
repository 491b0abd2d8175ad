// Relaxes Poisson's equation on a grid, swapping two buffers after each sweep.

void jacobi_2d(double *u, double *next, const double *f, int nx, int ny,
               int sweeps) {
  for (int t = 0; t < sweeps; t++) {
    for (int i = 1; i < ny - 1; i++)
      for (int j = 1; j < nx - 1; j++)
        next[i * nx + j] =
            0.25 * (u[(i - 1) * nx + j] + u[(i + 1) * nx + j] +
                    u[i * nx + j - 1] + u[i * nx + j + 1] + f[i * nx + j]);
    double *tmp = u;
    u = next;
    next = tmp;
  }
}

#ifdef SETUP
SETUP(jacobi_2d, 12, 150, 2400) {
  double *u = RANDOM(n * n, double, 0, 1), *next = RANDOM(n * n, double, 0, 1);
  double *f = RANDOM(n * n, double, -1, 1);
  REPEAT jacobi_2d(u, next, f, n, n, 6);
}
#endif
