// Overlap that no guard can rule out at the start of the nest: an inner loop's
// own start, reads inside an outer vector loop, and positions kept in memory.
#include "tests/execution/harness/support.h"

KERNEL void relax(int *a, int *b, int steps, int n) {
  while (steps--) {
    for (int i = 1; i < n - 1; i++) // vectorized
      b[i] = (a[i - 1] + a[i + 1]) / 2;
    int *old = a;
    a = b, b = old;
  }
}

KERNEL unsigned keepRows(int *out, unsigned *ends, const int *in, int n) {
  unsigned count = 0;
  for (int r = 0; r < 3; r++) {
    for (int c = 0; c < n; c++) // vectorized
      if (in[r * n + c] > 0)
        out[count++] = -c;
    ends[r] = count;
  }
  return count;
}

KERNEL void addHeads(int *all, int stride, int offset, int rows, int n) {
  for (int q = 0; q < rows; q++)
    for (int k = 0; k <= q; k++)
      for (int i = 0; i < n; i++) { // vectorized
        all[q * stride + i] += k;
        all[k * stride + offset + i] ^= i;
      }
}

KERNEL void mixHeads(int *all, int stride, int heads, int size, int n) {
  for (int h = 0; h < heads; h++)
    for (int t = 0; t < n; t++) {
      int sum = 0;
      for (int i = 0; i < size; i++)
        sum = sum / 2 + all[t * stride + h * size + i]++;
      all[t * stride + h * size] = sum % 1000;
    }
}

KERNEL void multiplySparse(int *y, const int *x, const int *column, int width,
                           int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int sum = 0;
    for (int k = 0; k < width; k++)
      sum = sum / 2 + x[column[k * n + i]];
    y[i] = sum % 1000;
  }
}

KERNEL float resample(float *out, const float *in, const long *at, int taps,
                      int n) {
  float last = 0;
  for (int i = 0; i < n; i++) { // vectorized
    float sum = 0;
    for (int k = 0; k < taps; k++)
      sum = sum * 0.25f + (k & 1 ? in[at[i] + k] : in[at[i]]) * 0.5f;
    out[i] = last = sum;
  }
  return last;
}

// What `next` holds before the loop's stores leads nowhere.
KERNEL void walk(int *out, const int *next, const int *from, int steps, int n) {
  for (int i = 0; i < n; i++) {
    int at = from[i];
    for (int k = 0; k < steps; k++)
      at = next[at];
    out[i] = at;
  }
}

struct Buffer {
  uint8_t *data;
  size_t length;
  uint8_t *cursor;
  int used;
  uint8_t own[600];
};

KERNEL void append(struct Buffer *buffer, const uint8_t *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    buffer->data[buffer->length++] = in[i] ^ 32;
}

KERNEL void appendPairs(struct Buffer *buffer, const uint8_t *in, int n) {
  while (n--) { // vectorized
    *buffer->cursor++ = *in >> 4;
    *buffer->cursor++ = *in++ & 15;
  }
}

KERNEL void appendOwn(struct Buffer *buffer, const uint8_t *in, const int *add,
                      int n) {
  for (int i = 0; i < n; i++) // vectorized
    buffer->own[buffer->used++] = in[i] + *add;
}

static void fillBuffers(int n) {
  struct Buffer buffer = {ARRAY(uint8_t, n + 3), 3, ARRAY(uint8_t, 2 * n), 5};
  uint8_t *start = buffer.cursor, *in = ARRAY(uint8_t, n);
  append(&buffer, in, n);
  appendPairs(&buffer, in, n);
  appendOwn(&buffer, in, n % 2 ? &n : &buffer.used, n);
  RECORD(buffer.cursor - start);
  RECORD(buffer.length);
  // The input holds the position.
  buffer.used = 7;
  appendOwn(&buffer, (uint8_t *)&buffer.used, &n, n);
  // So does the output.
  buffer.data = (uint8_t *)&buffer.length;
  buffer.length = 0;
  append(&buffer, ARRAY_IN(uint8_t, n, 64, 95), n / 4);
  RECORD(buffer.length);
  RECORD(buffer.used);
  RECORD(hashBytes(0, buffer.own, sizeof buffer.own));
}

int main(void) {
  FOR_EACH_LENGTH_UP_TO(n, 300) {
    relax(ARRAY(int, n), ARRAY(int, n), 3, n);
    RECORD(keepRows(ARRAY(int, 3 * n), ARRAY(unsigned, 3), ARRAY(int, 3 * n), n));
    addHeads(ARRAY(int, 9 * n), 3 * n, 2 * n, 3, n);
    multiplySparse(ARRAY(int, n), ARRAY(int, 50), ARRAY_IN(int, 6 * n, 0, 49),
                   n % 7, n);
    RECORD(resample(ARRAY(float, n), ARRAY(float, 50), ARRAY_IN(long, n, 0, 39),
                    n % 12, n));
    mixHeads(ARRAY(int, 40 * n + 40), n % 3 ? 40 : 25, 3, 12, n);
    fillBuffers(n);

    // The first meeting comes at each place in turn.
    int *x = ARRAY(int, 2 * n + 2), *column = ARRAY_IN(int, 5 * n + 1, 0, n);
    int lane = nextRandom() % (n + 1);
    column[n % 5 * n + lane] = n + lane;
    multiplySparse(x + n + 1, x, column, 5, n);

    int *next = ARRAY_IN(int, n + 1, 1 << 28, 1 << 29), *from = ARRAY(int, n);
    next[0] = 0;
    for (int i = 0; i < n; i++)
      from[i] = i;
    walk(next + 1, next, from, 5, n);
  }
  FOR_EACH_OVERLAP(n, lag) {
    int *x = OVERLAPPING(int, 3 * n);
    relax(x + lag, x, 2, n);
    RECORD(keepRows(x + lag, ARRAY(unsigned, 3), x, n));
    addHeads(x, n / 2, lag, 3, n);
    multiplySparse(x + lag, x, ARRAY_IN(int, 5 * n, 0, n), 5, n);
    float *y = OVERLAPPING(float, n);
    RECORD(resample(y + lag, y, ARRAY_IN(long, n, 0, n), 6, n));
  }
}
