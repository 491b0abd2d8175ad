// Binary searches and tables of row pointers, beside stores that may alias.
#include "tests/execution/harness/support.h"

KERNEL void bracket(float *out, const float *query, int n, const float *xs,
                    int points) {
  for (int i = 0; i < n; i++) { // vectorized
    int lo = 0, hi = points - 1;
    while (hi - lo > 1) {
      int mid = (lo + hi) / 2;
      if (xs[mid] <= query[i])
        lo = mid;
      else
        hi = mid;
    }
    out[i] = xs[hi] - xs[lo];
  }
}

KERNEL void lowerBound(int *out, const int *query, size_t n, const int *keys,
                       size_t count) {
  for (size_t i = 0; i < n; i++) { // vectorized
    size_t lo = 0, hi = count;
    while (lo < hi) {
      size_t mid = lo + (hi - lo) / 2;
      if (keys[mid] < query[i])
        lo = mid + 1;
      else
        hi = mid;
    }
    out[i] = lo;
  }
}

static int find(const int *keys, int count, int key) {
  int lo = 0, hi = count - 1;
  while (lo <= hi) {
    int mid = lo + ((hi - lo) >> 1);
    if (keys[mid] == key)
      return mid;
    if (keys[mid] < key)
      lo = mid + 1;
    else
      hi = mid - 1;
  }
  return -1;
}

KERNEL void findAll(int *out, const int *query, int n, const int *keys,
                    int count) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = find(keys, count, query[i]);
}

KERNEL void lookUp(float *out, const int *index, int n, const float *table,
                   int size) {
  for (int i = 0; i < n; i++) { // vectorized
    int j = index[i] < 0 ? 0 : index[i] >= size ? size - 1 : index[i];
    out[i] = table[j] / 3;
  }
}

KERNEL void multiply(float **c, float **a, float **b, int rows, int columns,
                     int depth) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      float sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

KERNEL void mix(float *out, int n, float *const *tracks, int count) {
  for (int i = 0; i < n; i++) { // vectorized
    float sum = 0;
    for (int k = 0; k < count; k++)
      sum += tracks[k][i + k];
    out[i] = sum / 4;
  }
}

KERNEL int longestMatch(const uint8_t *const *candidates, const uint8_t *text,
                        int count, int limit) {
  int best = 0;
  for (int c = 0; c < count; c++) {
    int length = 0;
    while (length < limit && candidates[c][length] == text[length]) // vectorized
      length++;
    best = best * 3 % 1009 + length;
  }
  return best;
}

KERNEL int compareAll(const uint8_t *const *names, const uint8_t *key,
                      int count) {
  int sum = 0;
  for (int c = 0; c < count; c++) {
    const uint8_t *p = names[c], *q = key;
    for (; *p && *p == *q; p++, q++) // vectorized
      sum += *p;
    sum += *p - *q;
  }
  return sum;
}

// Strings that part from `text` at its end, and anywhere before.
static void matchStrings(int n) {
  uint8_t *text = ARRAY_IN(uint8_t, n + 1, 1, 200);
  const uint8_t *strings[3];
  text[n] = 0;
  for (int c = 0; c < 3; c++) {
    int length = c == 0 ? n : nextRandom() % (n + 1);
    uint8_t *string = ARRAY(uint8_t, length + 1);
    __builtin_memcpy(string, text, length);
    string[length] = 255;
    strings[c] = string;
  }
  RECORD(longestMatch(strings, text, 3, n));
  RECORD(compareAll(strings, text, 3));
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 200) matchStrings(n);
  FOR_EACH_LENGTH(n) {
    int count = nextRandom() % 70;
    bracket(ARRAY(float, n), ARRAY(float, n), n, ARRAY(float, count + 1),
            count + 1);
    lookUp(ARRAY(float, n), ARRAY_IN(int, n, -9, 80), n,
           ARRAY(float, count + 1), count + 1);
  }
  FOR_EACH_LENGTH(n) {
    int count = nextRandom() % 70;
    lowerBound(ARRAY(int, n), ARRAY(int, n), n, ARRAY(int, count), count);
    findAll(ARRAY(int, n), ARRAY_IN(int, n, 0, 9), n,
            ARRAY_IN(int, count, 0, 9), count);
  }
  FOR_EACH_OVERLAP(n, lag) {
    float *x = OVERLAPPING(float, n + 9);
    bracket(x + lag, ARRAY(float, n), n, x, 9);
    mix(x + lag, n, (float *[]){ARRAY(float, n), x, ARRAY(float, n + 2)}, 3);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int *x = OVERLAPPING(int, n + 9);
    lowerBound(x + lag, ARRAY(int, n), n, x, 2);
    findAll(x + lag, ARRAY(int, n), n, x, 3);
  }
  FOR_EACH_LENGTH(n) {
    float *a[] = {ARRAY(float, 2)}, *b[] = {ARRAY(float, n), ARRAY(float, n)};
    multiply((float *[]){ARRAY(float, n)}, a, b, 1, n, 2);
    multiply(b + 1, a, b, 1, n, 2);
    mix(NULL, 0, NULL, n);
  }
}
