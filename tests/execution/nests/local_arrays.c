// Batches of small problems, each of which has scratch arrays of its own.
#include "tests/execution/harness/support.h"

enum { Levels = 20 };

KERNEL void solveColumns(size_t columns, const float *a, const float *b,
                         float *x) {
  for (size_t col = 0; col < columns; col++) { // vectorized
    float c[Levels];
    c[0] = a[col];
    for (int k = 1; k < Levels; k++)
      c[k] = b[k * columns + col] - a[k * columns + col] / (200 + c[k - 1]);
    float above = 0;
    for (int k = Levels - 1; k >= 0; k--)
      x[k * columns + col] = above = c[k] - 0.01f * above;
  }
}

static short bezier(const short *points, int degree, int t) {
  int work[8];
  for (int k = 0; k <= degree; k++)
    work[k] = points[k];
  for (int left = degree; left > 0; left--)
    for (int k = 0; k < left; k++)
      work[k] += (work[k + 1] - work[k]) * t >> 8;
  return work[0];
}

KERNEL void curve(short *out, const unsigned char *t, const short *points,
                  int degree, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = bezier(points, degree, t[i]);
}

// Lanes write under their own conditions, and at their own subscripts.
KERNEL void commonest(unsigned char *out, const unsigned char *in, int taps,
                      int n) {
  for (int i = 0; i < n; i++) { // vectorized
    unsigned char votes[6] = {0};
    for (int k = 0; k < taps; k++)
      if (in[i + k] < 6)
        votes[in[i + k]]++;
    int best = 0;
    for (int k = 1; k < 6; k++)
      if (votes[k] > votes[best])
        best = k;
    out[i] = best;
  }
}

KERNEL void medians(double *out, const double *in, int taps, int n) {
  while (n-- > 0) {
    double sorted[9];
    for (int k = 0; k < taps; k++) {
      int j = k;
      for (; j > 0 && sorted[j - 1] > in[k]; j--)
        sorted[j] = sorted[j - 1];
      sorted[j] = in[k];
    }
    *out++ = sorted[taps / 2];
    in++;
  }
}

KERNEL void pick(int *out, const int *which, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int choices[4] = {i, 1, -i, which[i]};
    if (which[i] < 4)
      choices[which[i]] += 7;
    out[i] = choices[which[i] & 3] + choices[2];
  }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 200) {
    solveColumns(n, ARRAY(float, n * Levels), ARRAY(float, n * Levels),
                 ARRAY(float, n * Levels));
    int degree = n % 8, taps = n % 9 + 1;
    curve(ARRAY(short, n), ARRAY(unsigned char, n), ARRAY(short, degree + 1),
          degree, n);
    commonest(ARRAY(unsigned char, n),
              ARRAY_IN(unsigned char, n + taps - 1, 0, 7), taps, n);
    medians(ARRAY(double, n), ARRAY(double, n + taps - 1), taps, n);
    pick(ARRAY(int, n), ARRAY_IN(int, n, 0, 6), n);
  }
}
