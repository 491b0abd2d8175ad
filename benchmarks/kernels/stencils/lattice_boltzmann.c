// Streams and relaxes the nine populations of a two-dimensional fluid.

#define Q 9

static const int cx[Q] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
static const int cy[Q] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const float weight[Q] = {4.f / 9,  1.f / 9,  1.f / 9,  1.f / 9, 1.f / 9,
                                1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};

#define IDX(q, x, y) (((q) * ny + (y)) * nx + (x))

void lattice_boltzmann(float *next, const float *cur, int nx, int ny,
                       float omega) {
  for (int y = 1; y < ny - 1; y++)
    for (int x = 1; x < nx - 1; x++) {
      float f[Q], rho = 0, ux = 0, uy = 0;
      for (int q = 0; q < Q; q++) {
        f[q] = cur[IDX(q, x - cx[q], y - cy[q])];
        rho += f[q];
        ux += cx[q] * f[q];
        uy += cy[q] * f[q];
      }
      ux /= rho;
      uy /= rho;
      float rest = 1.0f - 1.5f * (ux * ux + uy * uy);
      for (int q = 0; q < Q; q++) {
        float cu = 3.0f * (cx[q] * ux + cy[q] * uy);
        float eq = weight[q] * rho * (rest + cu + 0.5f * cu * cu);
        next[IDX(q, x, y)] = f[q] + omega * (eq - f[q]);
      }
    }
}

#ifdef SETUP
SETUP(lattice_boltzmann, 14, 66, 1150) {
  float *cur = RANDOM(Q * n * n, float, 0.08, 0.14),
        *next = ZEROS(Q * n * n, float);
  REPEAT lattice_boltzmann(next, cur, n, n, 1.2f);
}
#endif
