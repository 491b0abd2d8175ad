// Guards see through clamps and conditions, so they pass for an output that
// lies right between two inputs.
//
// RUN: weft -O2 -fweft-force -fweft-counters -Rpass=weft %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=declines
// REMARK-COUNT-4: borders split off
// CHECK-COUNT-4: calls: 2

#define FILTER(name, term)                                                     \
  __attribute__((noinline)) void name(float *out, const float *in, int w,      \
                                      int h, int r) {                          \
    for (int y = 0; y < h; y++)                                                \
      for (int x = 0; x < w; x++) {                                            \
        float sum = 0;                                                         \
        for (int v = y - r; v <= y + r; v++)                                   \
          for (int u = x - r; u <= x + r; u++)                                 \
            sum += term;                                                       \
        out[y * w + x] = sum;                                                  \
      }                                                                        \
  }

static int clamp(int i, int n) { return i < 0 ? 0 : i > n - 1 ? n - 1 : i; }

static int mirror(int i, int n) {
  if (i < 0)
    i = -i;
  if (i >= n)
    i = 2 * n - 2 - i;
  return i;
}

FILTER(clamped, in[clamp(v, h) * w + clamp(u, w)])
FILTER(mirrored, in[mirror(v, h) * w + mirror(u, w)])
FILTER(wrapped, in[(v + h) % h * w + (u + w) % w])
FILTER(padded, v >= 0 && v < h && u >= 0 && u < w ? in[v * w + u] : 0)

volatile int width = 40, height = 9, radius = 2;
float images[3][40 * 9];

int main(void) {
  for (int i = 0; i < 3; i += 2) {
    clamped(images[1], images[i], width, height, radius);
    mirrored(images[1], images[i], width, height, radius);
    wrapped(images[1], images[i], width, height, radius);
    padded(images[1], images[i], width, height, radius);
  }
}
