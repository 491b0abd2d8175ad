// Applies a 3x3 convolution layer and a ReLU to square, planar feature maps.

void conv_layer(float *out, const float *in, const float *weight, int inputs,
                int outputs, int size) {
  int padded = size + 2;
  for (int o = 0; o < outputs; o++)
    for (int y = 0; y < size; y++)
      for (int x = 0; x < size; x++) {
        float acc = 0;
        for (int c = 0; c < inputs; c++)
          for (int ky = 0; ky < 3; ky++)
            for (int kx = 0; kx < 3; kx++)
              acc += in[(c * padded + y + ky) * padded + x + kx] *
                     weight[((o * inputs + c) * 3 + ky) * 3 + kx];
        out[(o * size + y) * size + x] = acc > 0 ? acc : 0;
      }
}

#ifdef SETUP
SETUP(conv_layer, 7, 56, 448) {
  float *in = RANDOM(16 * (n + 2) * (n + 2), float, 0, 1);
  float *weight = RANDOM(16 * 16 * 9, float, -1, 1),
        *out = ZEROS(16 * n * n, float);
  REPEAT conv_layer(out, in, weight, 16, 16, n);
}
#endif
