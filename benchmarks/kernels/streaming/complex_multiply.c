// Multiplies two spectra bin by bin.

typedef struct {
  float re, im;
} cpx;

static cpx mul(cpx a, cpx b) {
  cpx r = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  return r;
}

void complex_multiply(cpx *out, const cpx *a, const cpx *b, int bins) {
  for (int k = 0; k < bins; k++)
    out[k] = mul(a[k], b[k]);
}

#ifdef SETUP
SETUP(complex_multiply, 33, 4097, 6000000) {
  cpx *a = (cpx *)RANDOM(2 * n, float, -1, 1);
  cpx *b = (cpx *)RANDOM(2 * n, float, -1, 1);
  cpx *out = (cpx *)ZEROS(2 * n, float);
  REPEAT complex_multiply(out, a, b, n);
}
#endif
