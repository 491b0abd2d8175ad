// Applies a fully connected layer, with a row of weights for each output.

void linear_layer(float *out, const float *in, const float *weight,
                  const float *bias, int batch, int inputs, int outputs) {
  for (int b = 0; b < batch; b++) {
    const float *x = in + b * inputs;
    for (int o = 0; o < outputs; o++) {
      const float *w = weight + o * inputs;
      float acc = bias[o];
      for (int i = 0; i < inputs; i++)
        acc += x[i] * w[i];
      out[b * outputs + o] = acc;
    }
  }
}

#ifdef SETUP
SETUP(linear_layer, 16, 256, 2048) {
  int batch = n / 8;
  float *in = RANDOM(batch * n, float, -1, 1), *out = ZEROS(batch * n, float);
  float *weight = RANDOM(n * n, float, -1, 1), *bias = RANDOM(n, float, -1, 1);
  REPEAT linear_layer(out, in, weight, bias, batch, n, n);
}
#endif
