// Structs, unions, local arrays, variable-length arrays and fixed-size copies.
#include "tests/execution/harness/support.h"

#include <string.h>

typedef struct {
  int16_t x, y;
} Point;

static Point turned(Point p) { return (Point){.y = p.x, .x = -p.y}; }

KERNEL void structs(Point *a, const Point *b, Point origin, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    Point p = b[i].x > 0 ? turned(b[i]) : origin, q;
    q = p = (Point){p.y, p.x};
    q.x += turned(a[i]).y;
    a[i] = q;
  }
}

struct __attribute__((packed)) Record {
  uint8_t tag;
  uint32_t value;
  uint16_t parts[2];
};

KERNEL void packed(struct Record *a, const struct Record *b, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    a[i] = b[i];
    a[i].value += a[i].parts[1] + a[i].tag;
  }
}

union Word {
  float real;
  uint32_t bits;
  uint8_t bytes[4];
};

KERNEL void unions(union Word *a, const float *f, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    union Word word = {f[i]};
    word.bits ^= 1u << 31;
    a[i].real = word.real;
    a[i].bits += a[i].bytes[3] & 1;
  }
}

KERNEL void localArrays(int *a, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    int taps[2][3] = {{a[i], 2}, [1][2] = i};
    char digits[4] = "12";
    for (int k = 0; k < 3; k++)
      a[i] += taps[0][k] * digits[k] + taps[1][k];
  }
}

KERNEL void copies(uint32_t *out, const uint8_t *bytes, float *f, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    uint32_t word, bits;
    memcpy(&word, bytes + 3 * i, sizeof word);
    memcpy(&bits, &f[i], sizeof bits);
    memset(&out[i], word, sizeof *out);
    out[i] ^= word + bits;
    bits &= ~(1u << 31);
    memmove(f + i, &bits, 4);
  }
}

static void addRow(int width, float m[][width], int row) {
  for (int c = 0; c < width; c++)
    m[row][c] += m[row - 1][c];
}

KERNEL void variableLengths(int n, float m[n][n], float *flat) {
  for (int r = 1; r < n; r++)
    addRow(n, m, r);
  int width = n;
  typedef float Row[width];
  Row *rows = (Row *)flat;
  width /= 2;
  for (int r = 0; r < n; r++)
    for (int c = 0; c < width; c++)
      rows[r][c] = m[r][c] + sizeof(Row) + (&rows[r] - rows);
  for (int r = 0; r < width; r++) // vectorized
    ((float (*)[width])flat)[r][r] += 1;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    structs(ARRAY(Point, n), ARRAY(Point, n), (Point){3, 4}, n);
    packed(ARRAY(struct Record, n), ARRAY(struct Record, n), n);
    unions(ARRAY(union Word, n), ARRAY(float, n), n);
  }
  FOR_EACH_LENGTH(n) {
    localArrays(ARRAY(int, n), n);
    copies(ARRAY(uint32_t, n), ARRAY(uint8_t, 3 * n + 1), ARRAY(float, n), n);
  }
  FOR_EACH_LENGTH_UP_TO(n, 70) {
    if (n > 0)
      variableLengths(n, (void *)ARRAY(float, n *n), ARRAY(float, n *n));
  }
}
