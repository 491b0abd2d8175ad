// Run-time strides, channel counts, and conditions that do not change.
#include "tests/execution/harness/support.h"

#include <stdlib.h>

KERNEL void axpy(int n, double a, const double *x, int incx, double *y,
                 int incy) {
  for (int i = 0; i < n; i++) // vectorized
    y[i * incy] += a * x[i * incx];
}

KERNEL long sumStepping(const short *p, size_t n, ptrdiff_t step) {
  long sum = 0;
  for (; n != 0; n--, p += step) // vectorized
    sum += *p;
  return sum;
}

KERNEL void toPlanes(float *out, const int16_t *in, int channels, int frames) {
  for (int c = 0; c < channels; c++)
    for (int i = 0; i < frames; i++) // vectorized
      out[c * frames + i] = in[i * channels + c] * 0.5f;
}

KERNEL void downmix(float *out, const float *in, int frames, int channels) {
  for (int i = 0; i < frames; i++) { // vectorized
    float sum = 0;
    for (int c = 0; c < channels; c++)
      sum += in[i * channels + c];
    out[i] = sum / channels;
  }
}

KERNEL void balance(float *samples, const float *gain, unsigned frames,
                    unsigned channels) {
  for (unsigned i = 0; i < frames; i++) // vectorized
    for (unsigned c = 0; c < channels; c++)
      samples[i * channels + c] *= gain[c];
}

typedef struct {
  uint8_t *data;
  int width, height, pitch, depth;
} Image;

KERNEL void toGray(uint8_t *gray, const Image *image) {
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++) { // vectorized
      const uint8_t *p = image->data + y * image->pitch + x * image->depth;
      gray[y * image->width + x] = (p[0] + 2 * p[1] + p[2]) >> 2;
    }
}

KERNEL void combine(int *out, const int *a, const int *b, int n, int mode) {
  for (int i = 0; i < n; i++) // vectorized
    switch (mode) {
    case 0:
      out[i] = a[i] + b[i];
      break;
    case 1:
      out[i] = a[i] * b[i];
      break;
    case 2:
      out[i] = a[i] + out[i / 2];
      break;
    case 5:
      out[i] = abs(a[i]);
    }
}

KERNEL int extreme(const int *x, const uint8_t *mask, int n, bool isMost) {
  int best = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (!mask || mask[i])
      best = isMost ? (x[i] > best ? x[i] : best) : (x[i] < best ? x[i] : best);
  return best;
}

KERNEL void copy(float *out, const float *in, int n, int isFlipped) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = in[isFlipped ? n - 1 - i : i];
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    int incx = n % 3, incy = nextRandom() % 3;
    axpy(n, 3, ARRAY(double, n ? (n - 1) * incx + 1 : 0), incx,
         ARRAY(double, n ? (n - 1) * incy + 1 : 0), incy);
  }
  FOR_EACH_OVERLAP(n, lag) {
    double *x = OVERLAPPING(double, n);
    axpy(n, 0.5, x, 1, x + lag, 1);
  }
  FOR_EACH_LENGTH(n) {
    int step = nextRandom() % 6;
    RECORD(sumStepping(ARRAY(short, n ? (n - 1) * step + 1 : 0), n, step));
  }
  FOR_EACH_LENGTH(n) {
    int channels = 1 + nextRandom() % 5, all = n * channels;
    toPlanes(ARRAY(float, all), ARRAY(int16_t, all), channels, n);
    downmix(ARRAY(float, n), ARRAY(float, all), n, channels);
    balance(ARRAY(float, all), ARRAY(float, channels), n, channels);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    downmix(x + lag, x, n / 2, 2);
  }
  FOR_EACH_LENGTH(n) {
    int depth = 3 + nextRandom() % 3, pitch = n * depth + nextRandom() % 3;
    toGray(ARRAY(uint8_t, 2 * n),
           &(Image){ARRAY(uint8_t, pitch + n * depth), n, 2, pitch, depth});
  }
  FOR_EACH_LENGTH(n) {
    combine(ARRAY(int, n), ARRAY(int, n), ARRAY(int, n), n, nextRandom() % 6);
    RECORD(extreme(ARRAY(int, n), n % 3 ? ARRAY_IN(uint8_t, n, 0, 1) : NULL, n,
                   n % 2));
    copy(ARRAY(float, n), ARRAY(float, n), n, n % 2);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n);
    copy(x + lag, x, n, nextRandom() % 2);
  }
}
