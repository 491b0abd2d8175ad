// Changes contrast, given in 256ths, and brightness.

void adjust_contrast(unsigned char *out, const unsigned char *in, int n,
                     int contrast, int brightness) {
  for (int i = 0; i < n; i++) {
    int v = (((in[i] - 128) * contrast) >> 8) + 128 + brightness;
    if (v < 0)
      v = 0;
    if (v > 255)
      v = 255;
    out[i] = v;
  }
}

#ifdef SETUP
SETUP(adjust_contrast, 60, 100000, 64000000) {
  uint8_t *in = RANDOM(n, uint8_t, 0, 255), *out = ZEROS(n, uint8_t);
  REPEAT adjust_contrast(out, in, n, 330, 10);
}
#endif
