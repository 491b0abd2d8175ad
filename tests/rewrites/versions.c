// Which loops are rewritten, and which are not worth it.
//
// RUN: weft -O2 -march=x86-64-v3 -fweft-verify -Rpass=weft -Rpass-missed=weft -fno-caret-diagnostics -c %s -o %t 2>&1 | FileCheck %s

// CHECK: :[[@LINE+2]]:{{.*}} versions for stride 1;
void axpy(int n, double a, const double *x, int incx, double *y, int incy) {
  for (int i = 0; i < n; i++)
    y[i * incy] += a * x[i * incx];
}

// CHECK: :[[@LINE+2]]:{{.*}} versions for stride 1 to 4;
void channel(float *out, const short *pcm, int channels, int n) {
  for (int i = 0; i < n; i++)
    out[i] = pcm[i * channels];
}

// CHECK-NOT: versions for
void multiply(float *c, const float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// CHECK: :[[@LINE+2]]:{{.*}} unswitched;
void scale(float *out, const float *in, const float *weight, int n) {
  for (int i = 0; i < n; i++)
    out[i] = weight ? in[i] * weight[i] : in[i];
}

void unrolled(int *x, int w, int h) {
  for (int y = 0; y < h; y++, x += w) {
    int i = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} rolled up;
    for (; i + 2 <= w; i += 2) {
      x[i] += y;
      x[i + 1] += y;
    }
    // CHECK: :[[@LINE+1]]:{{.*}} not vectorized
    for (; i < w; i++)
      x[i] += y;
  }
}

// CHECK: :[[@LINE+2]]:{{.*}}(joined with the loop inside it
void invert(unsigned char *image, int w, int h, int pitch) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      image[y * pitch + x] ^= 255;
}
