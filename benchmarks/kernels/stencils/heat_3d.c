// Takes one explicit step of heat diffusion in a cube.

void heat_3d(int n, float out[n][n][n], float in[n][n][n], float alpha) {
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) {
        float around = in[z - 1][y][x] + in[z + 1][y][x] + in[z][y - 1][x] +
                       in[z][y + 1][x] + in[z][y][x - 1] + in[z][y][x + 1];
        out[z][y][x] = in[z][y][x] + alpha * (around - 6 * in[z][y][x]);
      }
}

#ifdef SETUP
SETUP(heat_3d, 8, 44, 250) {
  void *in = RANDOM(n * n * n, float, 0, 100), *out = ZEROS(n * n * n, float);
  REPEAT heat_3d(n, out, in, 0.1f);
}
#endif
