// Filters each channel of a channels-last image by its own padded 3 x 3 window.

struct shape {
  int height, width, channels;
};

void depthwise_conv(float *out, const float *in, const float *weights,
                    const float *bias, struct shape s) {
  for (int y = 0; y < s.height; y++)
    for (int x = 0; x < s.width; x++)
      for (int c = 0; c < s.channels; c++) {
        float acc = bias[c];
        for (int ky = 0; ky < 3; ky++)
          for (int kx = 0; kx < 3; kx++) {
            int iy = y + ky - 1, ix = x + kx - 1;
            if (iy >= 0 && iy < s.height && ix >= 0 && ix < s.width)
              acc += in[(iy * s.width + ix) * s.channels + c] *
                     weights[(ky * 3 + kx) * s.channels + c];
          }
        if (acc < 0.0f)
          acc = 0.0f;
        if (acc > 6.0f)
          acc = 6.0f;
        out[(y * s.width + x) * s.channels + c] = acc;
      }
}

#ifdef SETUP
SETUP(depthwise_conv, 4, 28, 440) {
  struct shape s = {n, n, 48};
  float *in = RANDOM(n * n * 48, float, 0, 6), *out = ZEROS(n * n * 48, float);
  float *weights = RANDOM(9 * 48, float, -0.5, 0.5),
        *bias = RANDOM(48, float, 0, 1);
  REPEAT depthwise_conv(out, in, weights, bias, s);
}
#endif
