// Recurrences along both rows and columns, and rows with padding.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL void relax(int h, int w, int ld, double *a) {
  for (int sweep = 0; sweep < 2; sweep++)
    for (int i = 1; i < h - 1; i++) // vectorized
      for (int j = 1; j < w - 1; j++)
        a[i * ld + j] = (a[(i - 1) * ld + j + 1] + a[i * ld + j - 1] +
                         a[i * ld + j] + a[(i + 1) * ld + j - 1]) /
                        4.5;
}

static float least(float a, float b) { return a < b ? a : b; }

KERNEL void warp(size_t h, size_t w, const float *x, const float *y,
                 float *cost) {
  for (size_t i = 1; i <= h; i++) { // vectorized
    float *row = cost + i * (w + 1), *above = row - (w + 1);
    row[0] = i;
    for (size_t j = 1; j <= w; j++)
      row[j] = fabsf(x[i - 1] - y[j - 1]) +
               least(least(above[j], above[j - 1]), row[j - 1]);
  }
}

KERNEL void common(int h, int w, const char *x, const char *y,
                   short t[h + 1][w + 1]) {
  for (int i = 1; i <= h; i++)
    for (int j = 1; j <= w; j++)
      if (x[i - 1] == y[j - 1])
        t[i][j] = t[i - 1][j - 1] + 1;
      else
        t[i][j] = t[i - 1][j] > t[i][j - 1] ? t[i - 1][j] : t[i][j - 1];
}

KERNEL void sumBackward(int h, int w, const float *in, float *out) {
  for (int i = h - 2; i >= 0; i--) // vectorized
    for (int j = w - 2; j >= 0; j--)
      out[i * w + j] = in[i * w + j] + 0.25f * out[(i + 1) * w + j] +
                       0.5f * out[i * w + j + 1];
}

KERNEL float relaxAndMeasure(int h, int w, float *a, int *moved) {
  float most = 0;
  int count = 0;
  for (int i = 1; i < h; i++) // vectorized
    for (int j = 1; j < w; j++) {
      float old = a[i * w + j];
      a[i * w + j] = (a[(i - 1) * w + j] + a[i * w + j - 1] + old) / 3;
      float change = fabsf(a[i * w + j] - old);
      if (change > most)
        most = change;
      count += change > 20;
    }
  *moved = count;
  return most;
}

// The sum must keep its order.
KERNEL float relaxAndSum(int h, int w, float *a) {
  float sum = 0;
  for (int i = 1; i < h; i++) // not vectorized
    for (int j = 1; j < w; j++)
      sum += a[i * w + j] = (a[(i - 1) * w + j] + a[i * w + j - 1]) / 3;
  return sum;
}

KERNEL void redBlack(int h, int w, float *a) {
  for (int i = 1; i < h; i++)
    for (int j = 1 + i % 2; j < w - 1; j += 2) // vectorized
      a[i * w + j] = a[(i - 1) * w + j] + a[i * w + j - 1] - a[i * w + j + 1];
}

// A row needs the end of the one above, so no lag is enough.
KERNEL void turning(int h, int w, int ld, float *a) {
  for (int i = 1; i < h; i++) // not vectorized
    for (int j = 1; j < w; j++)
      a[i * ld + j] = a[i * ld + j - 1] / 2 + a[(i - 1) * ld + w - j] / 4;
}

KERNEL void padded(int h, int w, const float *in, float *out) {
  for (int y = 0; y < h; y++) // vectorized
    for (int x = 1; x <= w; x++)
      out[y * (w + 1) + x] =
          0.5f * out[y * (w + 1) + x - 1] + in[y * w + x - 1];
}

static void run(int h, int w) {
  relax(h, w, w, ARRAY(double, (h * w)));
  relax(h, w, w - w / 4, ARRAY(double, (h * w)));
  warp(h, w, ARRAY(float, h), ARRAY(float, w), ARRAY(float, (h + 1) * (w + 1)));
  common(h, w, ARRAY_IN(char, h, 0, 2), ARRAY_IN(char, w, 0, 2),
         (void *)ARRAY_IN(short, (h + 1) * (w + 1), 0, 9));
  float *sums = ARRAY(float, (h * w));
  sumBackward(h, w, ARRAY(float, (h * w)), sums);
  sumBackward(h, w, sums, sums);
  RECORD(relaxAndMeasure(h, w, ARRAY(float, (h * w)), ARRAY(int, 1)));
  RECORD(relaxAndSum(h, w, ARRAY(float, (h * w))));
  redBlack(h, w, ARRAY(float, (h * w)));
  turning(h, w, w, ARRAY(float, (h * w)));
  padded(h, w, ARRAY(float, (h * w)), ARRAY(float, (h * (w + 1))));
}

int main(void) { FOR_EACH_LENGTH_UP_TO(w, 200) run(w * 29 % 47, w); }
