// Runs a second-order filter over each channel of planar audio.

struct biquad {
  float b0, b1, b2, a1, a2;
};

void biquad_bank(float *out, const float *in, int channels, int frames,
                 const struct biquad *f) {
  for (int c = 0; c < channels; c++) {
    float z1 = 0, z2 = 0;
    for (int t = 0; t < frames; t++) {
      float x = in[c * frames + t];
      float y = f->b0 * x + z1;
      z1 = f->b1 * x - f->a1 * y + z2;
      z2 = f->b2 * x - f->a2 * y;
      out[c * frames + t] = y;
    }
  }
}

#ifdef SETUP
SETUP(biquad_bank, 16, 960, 480000) {
  float *in = RANDOM(32 * n, float, -1, 1), *out = ZEROS(32 * n, float);
  struct biquad lowpass = {0.0675f, 0.135f, 0.0675f, -1.143f, 0.413f};
  REPEAT biquad_bank(out, in, 32, n, &lowpass);
}
#endif
