// Inverts a batch of 3x3 matrices by their cofactors.

typedef struct {
  float m[3][3];
} mat3;

static float cofactor(const mat3 *a, int r, int c) {
  int r1 = (r + 1) % 3, r2 = (r + 2) % 3, c1 = (c + 1) % 3, c2 = (c + 2) % 3;
  return a->m[r1][c1] * a->m[r2][c2] - a->m[r1][c2] * a->m[r2][c1];
}

void invert_3x3(mat3 *out, const mat3 *in, int count) {
  for (int i = 0; i < count; i++) {
    mat3 a = in[i];
    float det = 0;
    for (int c = 0; c < 3; c++)
      det += a.m[0][c] * cofactor(&a, 0, c);
    float scale = 1 / det;
    for (int r = 0; r < 3; r++)
      for (int c = 0; c < 3; c++)
        out[i].m[r][c] = cofactor(&a, c, r) * scale;
  }
}

#ifdef SETUP
SETUP(invert_3x3, 20, 2000, 2000000) {
  mat3 *in = (mat3 *)RANDOM(9 * n, float, -1, 1);
  mat3 *out = (mat3 *)ZEROS(9 * n, float);
  REPEAT invert_3x3(out, in, n);
}
#endif
