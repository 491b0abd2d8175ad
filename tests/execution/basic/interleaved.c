// Groups of accesses to structs and channels, with and without gaps.
#include "tests/execution/harness/support.h"

typedef struct {
  float re, im;
} Complex;

typedef struct {
  uint8_t r, g, b, a;
} Pixel;

typedef struct {
  double mass;
  int id;
  int16_t charge;
} Particle;

KERNEL void multiply(Complex *out, const Complex *x, const Complex *y, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    Complex product = {x[i].re * y[i].re - x[i].im * y[i].im,
                       x[i].re * y[i].im + x[i].im * y[i].re};
    out[i] = product;
  }
}

KERNEL void toGray(uint8_t *gray, const uint8_t *rgb, int n) {
  for (int i = 0; i < n; i++) // vectorized
    gray[i] =
        (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

KERNEL void swapRedAndBlue(Pixel *pixels, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    uint8_t red = pixels[i].r;
    pixels[i].r = pixels[i].b;
    pixels[i].b = red;
  }
}

KERNEL void toStereo(int16_t *out, const int16_t *left, const int16_t *right,
                     int n) {
  for (int i = 0; i < n; i++) { // vectorized
    out[2 * i] = left[i];
    out[2 * i + 1] = right[i];
  }
}

KERNEL void mixFields(Particle *particles, int n) {
  for (int i = 0; i < n; i++) // vectorized
    particles[i].id ^= particles[i].charge;
}

KERNEL void unrolledByHand(unsigned *out, const unsigned *in, int n) {
  for (int i = 0; i + 3 < n; i += 4) { // vectorized
    out[i] = in[i] + 1;
    out[i + 1] = in[i + 1] + 2;
    out[i + 2] = in[i + 2] + 3;
    out[i + 3] = in[i + 3] + 4;
  }
}

static Complex *complexArray(int n) { return (Complex *)ARRAY(float, 2 * n); }

int main(void) {
  FOR_EACH_LENGTH(n)
  multiply(complexArray(n), complexArray(n), complexArray(n), n);
  FOR_EACH_LENGTH(n) toGray(ARRAY(uint8_t, n), ARRAY(uint8_t, 3 * n), n);
  FOR_EACH_LENGTH(n) swapRedAndBlue(ARRAY(Pixel, n), n);
  FOR_EACH_LENGTH(n)
  toStereo(ARRAY(int16_t, 2 * n), ARRAY(int16_t, n), ARRAY(int16_t, n), n);
  FOR_EACH_LENGTH(n) mixFields(ARRAY(Particle, n), n);
  FOR_EACH_LENGTH(n) unrolledByHand(ARRAY(unsigned, n), ARRAY(unsigned, n), n);
  FOR_EACH_OVERLAP(n, lag) {
    uint8_t *rgb = OVERLAPPING(uint8_t, 3 * n);
    toGray(rgb + lag, rgb, n);
    unsigned *words = OVERLAPPING(unsigned, n);
    unrolledByHand(words + lag, words, n);
  }
}
