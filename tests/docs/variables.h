// The function that a fragment of the manual is compiled in.

struct Frame {
  float left, right;
};

#define FUNCTION                                                               \
  void example(float *a, float *b, float *c, float *in, float *out,            \
               float *ring, float *x, float *y, float gain, int h, int incx,   \
               int incy, int k, int m, int n, int pitch, int w, unsigned head, \
               unsigned mask, unsigned char *dst, unsigned char *src,          \
               struct Frame *dry, struct Frame *wet)
