// Best values and their positions, kept in memory, in pairs or along the way.
#include "tests/execution/harness/support.h"

#include <math.h>

KERNEL int argmax(const float *x, int n) {
  int best = 0;
  for (int i = 1; i < n; i++) // vectorized
    if (x[i] > x[best])
      best = i;
  return best;
}

KERNEL unsigned lastArgmin(const short *x, unsigned from, unsigned n) {
  unsigned best = from;
  for (unsigned i = from; i < n; i++) // vectorized
    best = x[best] < x[i] ? best : i;
  return best;
}

KERNEL const int *largest(const int *p, const int *end) {
  const int *best = p;
  for (; p < end; p++) // vectorized
    if (*p > *best)
      best = p;
  return best;
}

KERNEL size_t pivot(const double *x, size_t n) {
  size_t best = 0;
  for (size_t i = 1; i < n; i++) // vectorized
    if (fabs(x[i]) > fabs(x[best]))
      best = i;
  return best;
}

struct Range {
  double min, max;
};

KERNEL void widenRange(struct Range *r, const double *x, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    if (x[i] < r->min)
      r->min = x[i];
    if (x[i] > r->max)
      r->max = x[i];
  }
}

KERNEL float spread(const float *x, int n) {
  float low = 0, high = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] < low)
      low = x[i];
    else if (x[i] > high)
      high = x[i];
  return high - low;
}

KERNEL int secondBest(const int *x, int n) {
  int best = -2000, second = -2000;
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > best) {
      second = best;
      best = x[i];
    } else if (x[i] > second) {
      second = x[i];
    }
  return second;
}

KERNEL int cheapest(const int *cost, const float *weight, int n) {
  int at = -1, least = 1000;
  float lightest = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (cost[i] < least || (cost[i] == least && weight[i] < lightest)) {
      least = cost[i];
      lightest = weight[i];
      at = i;
    }
  return at;
}

KERNEL void peaks(float *peak, const float *x, int n) {
  float high = -INFINITY;
  for (int i = 0; i < n; i++) { // vectorized
    if (x[i] > high)
      high = x[i];
    peak[i] = high;
  }
}

KERNEL int brightest(const unsigned char *x, int n, int most) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > most)
      most = x[i];
  return most;
}

KERNEL long narrowExtremes(const short *x, int n) {
  long least = 100000;
  int parity = 1 << 20;
  for (int i = 0; i < n; i++) { // vectorized
    least = x[i] < least ? x[i] : least;
    parity ^= x[i];
  }
  return least * 3 + parity;
}

KERNEL int lastSpace(const char *text, int n) {
  int last = -1;
  for (int i = 0; i < n; i++) // vectorized
    if (text[i] == ' ')
      last = i;
  return last;
}

KERNEL float lastAbove(const float *x, const int *key, int n) {
  float value = -1;
  int at = -1;
  for (int i = 0; i < n; i++) // vectorized
    if (key[i] > 990) {
      value = x[i];
      at = i;
    }
  return value + at;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    float *x = ARRAY(float, n);
    for (int i = 0; i < n; i++)
      if (n % 3 == 0)
        x[i] = (float[]){NAN, -0.0f, 0.0f, -1, -2}[nextRandom() % 5];
      else if (n % 3 == 1)
        x[i] += i;
    int *a = ARRAY(int, n);
    short *s = ARRAY_IN(short, n, -50, 50);
    double *d = ARRAY(double, n);
    RECORD(argmax(x, n));
    RECORD(lastArgmin(s, n / 5, n));
    RECORD(largest(a, a + n) - a);
    RECORD(pivot(d, n));
    widenRange((struct Range *)ARRAY(double, 2), d, n);
    RECORD(spread(x, n));
    RECORD(secondBest(a, n));
    RECORD(cheapest(ARRAY_IN(int, n, 0, 30), x, n));
    peaks(ARRAY(float, n), x, n);
    RECORD(brightest(ARRAY(unsigned char, n), n, (n % 5 - 2) * 130 - 1));
    RECORD(narrowExtremes(s, n));
    RECORD(lastAbove(x, a, n));
    RECORD(lastSpace(ARRAY(char, n), n));
  }
}
