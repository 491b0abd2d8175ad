// Filters that write several elements, or a varying number, for each step.
#include "tests/execution/harness/support.h"

typedef struct {
  float x, y, z;
} Point;

KERNEL int keepPoints(Point *out, const Point *p, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (p[i].z > 0)
      out[k++] = p[i];
  return k;
}

KERNEL int sparsePairs(int *out, const int *a, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (a[i] > 0) {
      out[k++] = i;
      out[k++] = a[i];
    }
  return k;
}

struct Hit {
  int where;
  float score;
  long key;
};

KERNEL size_t listHits(struct Hit *out, const float *x, size_t n) {
  size_t k = 0;
  for (size_t i = 0; i < n; i++) { // vectorized
    float score = x[i];
    if (score < 20)
      continue;
    out[k].key = -(long)i;
    out[k].score = score;
    out[k].where = i;
    k++;
  }
  return k;
}

KERNEL long escape(char *out, const char *text, int n) {
  char *p = out;
  for (int i = 0; i < n; i++) { // vectorized
    if (text[i] == '"')
      *p++ = '\\';
    *p++ = text[i];
  }
  return p - out;
}

KERNEL unsigned toUtf8(uint8_t *out, const uint8_t *latin) {
  unsigned k = 0;
  for (int i = 0; i < 500 && latin[i]; i++) { // vectorized
    uint8_t c = latin[i];
    if (c < 0x80) {
      out[k++] = c;
    } else {
      out[k++] = 0xc0 | c >> 6;
      out[k++] = 0x80 | (c & 0x3f);
    }
  }
  return k;
}

// The element between the two stores must stay as it is.
KERNEL int withGaps(short *out, const short *a, int n) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > 0) {
      out[k] = i;
      out[k + 2] = i + 1;
      k += 3;
    }
  return k;
}

KERNEL int unique(int *a, int n) {
  int k = 1;
  for (int i = 1; i < n; i++) // vectorized
    if (a[i] != a[k - 1])
      a[k++] = a[i];
  return k;
}

KERNEL size_t rising(short *out, const short *a, size_t n) {
  size_t last = 0;
  for (size_t i = 0; i < n; i++) // vectorized
    if (a[i] > out[last])
      out[++last] = a[i];
  return last;
}

KERNEL int runStarts(int *starts, const uint8_t *a, int n) {
  int k = 0, previous = -1;
  for (int i = 0; i < n; i++) // vectorized
    if (a[i] != previous) {
      starts[k++] = i;
      previous = a[i];
    }
  return k;
}

KERNEL float sumSelected(const float *x, const int *key, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (key[i] > 300 && x[i] < 50)
      sum += x[i] * x[i];
  return sum;
}

KERNEL void countSelected(int *bins, const uint8_t *bin, const float *x,
                          int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > 0)
      bins[bin[i]] += i;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    Point *points = (Point *)ARRAY(float, 3 * n);
    int *a = ARRAY(int, n);
    float *x = ARRAY(float, n);
    RECORD(keepPoints((Point *)ARRAY(float, 3 * n), points, n));
    RECORD(keepPoints(points, points, n));
    RECORD(sparsePairs(ARRAY(int, 2 * n), a, n));
    RECORD(listHits((struct Hit *)ARRAY(long, 2 * n), x, n));
    RECORD(sumSelected(x, a, n));
    countSelected(ARRAY(int, 256), ARRAY(uint8_t, n), x, n);
    RECORD(runStarts(ARRAY(int, n), ARRAY_IN(uint8_t, n, 0, 2), n));
    RECORD(runStarts(a, (uint8_t *)a, n));
    RECORD(unique(ARRAY_IN(int, n, 0, 2), n));
  }
  FOR_EACH_LENGTH(n) {
    char *text = ARRAY_IN(char, n, ' ', '$');
    int size = n;
    for (int i = 0; i < n; i++)
      size += text[i] == '"';
    RECORD(escape(ARRAY(char, size), text, n));
    uint8_t *latin = ARRAY(uint8_t, n + 1);
    latin[n] = 0;
    RECORD(toUtf8(ARRAY(uint8_t, 1000), latin));
    RECORD(withGaps(ARRAY(short, 3 * n), ARRAY(short, n), n));
    RECORD(rising(ARRAY(short, n + 1), ARRAY(short, n), n));
  }
  FOR_EACH_OVERLAP(n, lag) {
    int *a = ARRAY(int, 2 * n + 2 * MaxLag) + MaxLag;
    RECORD(sparsePairs(a + lag, a, n));
  }
}
