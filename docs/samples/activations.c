// A loop that calls libm.
#include <math.h>

void squash(float *x, int n) {
  for (int i = 0; i < n; i++)
    x[i] = tanhf(x[i]);
}
