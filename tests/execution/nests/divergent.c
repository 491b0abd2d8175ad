// Inner loops that lanes leave at different times, and what each lane keeps.
#include "tests/execution/harness/support.h"

KERNEL void escape(int *steps, const float *c, int limit, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    float x = 0;
    int k = 0;
    while (k < limit && x * x <= 4) {
      x = x * x + c[i];
      k++;
    }
    steps[i] = k;
  }
}

KERNEL void roots(double *out, short *rounds, const double *a, long limit,
                  long n) {
  for (long i = 0; i < n; i++) { // vectorized
    double x = 1, step = -1;
    bool isDone = false;
    long k;
    for (k = 0; k < limit; k++) {
      step = (x - a[i] / x) / 2;
      x -= step;
      if (step * step < 1e-6) {
        isDone = true;
        break;
      }
      step = 0;
    }
    out[i] = isDone ? x + step : -x + step;
    rounds[i] = k;
  }
}

KERNEL void collatz(unsigned char *steps, unsigned *peak, const unsigned *start,
                    int n) {
  for (int i = 0; i < n; i++) { // vectorized
    unsigned x = start[i], count = 0, most = 0;
    do {
      x = x & 1 ? 3 * x + 1 : x / 2;
      most = x > most ? x : most;
      count++;
    } while (x > 1);
    steps[i] = count;
    peak[i] = most;
  }
}

KERNEL void powers(float *out, const float *x, const signed char *times,
                   int n) {
  for (int i = 0; i < n; i++) { // vectorized
    float y = 1;
    for (int k = 0; k < times[i] && y < 50; k++)
      y *= x[i];
    out[i] = y;
  }
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 300) {
    escape(ARRAY(int, n), ARRAY_IN(float, n, -2.2, 0.6), n % 23 - 2, n);
    roots(ARRAY(double, n), ARRAY(short, n), ARRAY_IN(double, n, 0.5, 90),
          n % 9 - 1, n);
    collatz(ARRAY(unsigned char, n), ARRAY(unsigned, n),
            ARRAY_IN(unsigned, n, 1, 26), n);
    powers(ARRAY(float, n), ARRAY_IN(float, n, 0, 3),
           ARRAY_IN(signed char, n, -2, 9), n);
  }
}
