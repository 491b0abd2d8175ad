// Filters whose window hangs over the edges of an image.
#include "tests/execution/harness/support.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int clamp(int v, int lo, int hi) {
  return v < lo ? lo : v > hi ? hi : v;
}

KERNEL void repeating(float *dst, const float *src, int w, int h,
                      const float *kernel, int radius) {
  int side = 2 * radius + 1;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) { // vectorized
      float sum = 0;
      for (int ky = 0; ky < side; ky++)
        for (int kx = 0; kx < side; kx++)
          sum += kernel[ky * side + kx] *
                 src[clamp(y + ky - radius, 0, h - 1) * w +
                     clamp(x + kx - radius, 0, w - 1)];
      dst[y * w + x] = sum;
    }
}

KERNEL void skipping(float *dst, const float *src, int w, int h, int radius) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) { // vectorized
      float sum = 0;
      for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
          if (y + dy < 0 || y + dy >= h || x + dx < 0 || x + dx >= w)
            continue;
          sum += src[(y + dy) * w + x + dx];
        }
      dst[y * w + x] = sum / 16;
    }
}

typedef struct {
  uint8_t *data;
  int width, height;
} Image;

static int at(const Image *image, int x, int y) {
  x = MAX(0, MIN(x, image->width - 1));
  y = MIN(MAX(y, 0), image->height - 1);
  return image->data[y * image->width + x];
}

KERNEL void dilate(uint8_t *dst, const Image *src) {
  for (int y = 0; y < src->height; y++)
    for (int x = 0; x < src->width; x++) { // vectorized
      int most = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
          int pixel = at(src, x + dx, y + dy);
          most = MAX(most, pixel);
        }
      dst[y * src->width + x] = most;
    }
}

KERNEL void torus(uint8_t *next, const uint8_t *cells, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) { // vectorized
      int alive = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
          alive += cells[(y + dy + h) % h * w + (x + dx + w) % w];
      next[y * w + x] = alive == 3 || (alive == 4 && cells[y * w + x]);
    }
}

KERNEL void framed(double *dst, const double *src, size_t w, size_t h) {
  for (size_t y = 0; y < h; y++)
    for (size_t x = 0; x < w; x++) { // vectorized
      size_t i = y * w + x;
      if (x == 0 || y == 0 || x == w - 1 || y == h - 1)
        dst[i] = src[i];
      else
        dst[i] = (src[i - 1] + src[i + 1] + src[i - w] + src[i + w]) / 4;
    }
}

KERNEL void strided(int *dst, const int *src, int outW, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < outW; x++) { // vectorized
      int sum = 0;
      for (int k = 0; k < 3; k++)
        if ((unsigned)(2 * x + k - 1) < (unsigned)w)
          sum += src[y * w + 2 * x + k - 1];
      dst[y * outW + x] = sum;
    }
}

KERNEL void stepping(float *dst, const float *src, int w, int h, int outW,
                     int outH, int side, int step, int pad) {
  for (int y = 0; y < outH; y++)
    for (int x = 0; x < outW; x++) { // vectorized
      float sum = 0;
      for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++) {
          int v = y * step + j - pad, u = x * step + i - pad;
          if (v >= 0 && v < h && u >= 0 && u < w)
            sum += src[v * w + u];
        }
      dst[y * outW + x] = sum;
    }
}

KERNEL void colored(uint8_t *dst, const uint8_t *src, int w, int channels) {
  for (int x = 0; x < w; x++) // vectorized
    for (int c = 0; c < channels; c++) {
      int sum = 0;
      for (int i = -1; i <= 2; i++)
        sum += src[clamp(x + i, 0, w - 1) * channels + c];
      dst[x * channels + c] = sum / 4;
    }
}

KERNEL void extend(int *dst, const int *src, int w, int pad) {
  for (int x = 0; x < w + 2 * pad; x++) // vectorized
    dst[x] = src[clamp(x - pad, 0, w - 1)];
}

KERNEL void pool(int *dst, const int *src, int outW, int outH, int side) {
  for (int y = 0; y < outH; y++)
    for (int x = 0; x < outW; x++) { // vectorized
      int most = -9999;
      for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++)
          most = MAX(most, src[(y * side + j) * (outW * 4) + x * side + i]);
      dst[y * outW + x] = most;
    }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(w, 150) {
    int h = nextRandom() % 7, radius = nextRandom() % 4, n = w * h;
    repeating(ARRAY(float, n), ARRAY(float, n), w, h, ARRAY(float, 49), radius);
    skipping(ARRAY(float, n), ARRAY(float, n), w, h, radius);
  }
  FOR_EACH_LENGTH_UP_TO(w, 300) {
    int h = nextRandom() % 6, n = w * h;
    dilate(ARRAY(uint8_t, n), &(Image){ARRAY(uint8_t, n), w, h});
    torus(ARRAY(uint8_t, n), ARRAY_IN(uint8_t, n, 0, 1), w, h);
    framed(ARRAY(double, n), ARRAY(double, n), w, h);
    strided(ARRAY(int, (w + 1) / 2 * h), ARRAY(int, n), (w + 1) / 2, w, h);
  }
  FOR_EACH_LENGTH_UP_TO(w, 200) {
    int step = 1 + nextRandom() % 3, outW = w / step + nextRandom() % 3;
    stepping(ARRAY(float, 3 * outW), ARRAY(float, 4 * w), w, 4, outW, 3,
             nextRandom() % 5, step, nextRandom() % 3);
    int channels = nextRandom() % 6, n = w * channels;
    colored(ARRAY(uint8_t, n), ARRAY(uint8_t, n), w, channels);
  }
  FOR_EACH_LENGTH_UP_TO(w, 200) {
    int pad = nextRandom() % 40;
    extend(ARRAY(int, w + 1 + 2 * pad), ARRAY(int, w + 1), w + 1, pad);
    pool(ARRAY(int, 2 * w), ARRAY(int, 32 * w), w, 2, nextRandom() % 5);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int h = 3, w = n / h;
    float *x = OVERLAPPING(float, n);
    repeating(x + lag, x, w, h, ARRAY_IN(float, 9, 0, 0.1), 1);
    skipping(x + lag, x, w, h, 1);
    uint8_t *bytes = OVERLAPPING(uint8_t, n);
    dilate(bytes + lag, &(Image){bytes, w, h});
  }
}
