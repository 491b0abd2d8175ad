// Takes the maximum of 3 x 3 windows, two apart, in each plane of a tensor.
typedef struct {
  float *data;
  int channels, height, width;
} tensor;

static inline float larger(float a, float b) { return a > b ? a : b; }

static inline float max3(const float *p) {
  return larger(larger(p[0], p[1]), p[2]);
}

void max_pool(const tensor *in, tensor *out) {
  float *o = out->data;
  for (int c = 0; c < in->channels; c++) {
    const float *plane = in->data + c * in->height * in->width;
    for (int y = 0; y < out->height; y++) {
      const float *r0 = plane + 2 * y * in->width;
      const float *r1 = r0 + in->width;
      const float *r2 = r1 + in->width;
      for (int left = out->width; left > 0; left--) {
        *o++ = larger(larger(max3(r0), max3(r1)), max3(r2));
        r0 += 2;
        r1 += 2;
        r2 += 2;
      }
    }
  }
}

#ifdef SETUP
SETUP(max_pool, 14, 56, 1100) {
  int side = 2 * n + 1;
  tensor in = {RANDOM(4 * side * side, float, -2, 2), 4, side, side};
  tensor out = {ZEROS(4 * n * n, float), 4, n, n};
  REPEAT max_pool(&in, &out);
}
#endif
