// Labels each point with its nearest centre.
#include <math.h>

static float distance2(const float *a, const float *b, int dims) {
  float sum = 0;
  for (int d = 0; d < dims; d++)
    sum += (a[d] - b[d]) * (a[d] - b[d]);
  return sum;
}

void kmeans_assign(int *label, const float *points, int n, const float *centres,
                   int k, int dims) {
  for (int i = 0; i < n; i++) {
    float least = INFINITY;
    int nearest = 0;
    for (int c = 0; c < k; c++) {
      float d = distance2(&points[i * dims], &centres[c * dims], dims);
      if (d < least) {
        least = d;
        nearest = c;
      }
    }
    label[i] = nearest;
  }
}

#ifdef SETUP
SETUP(kmeans_assign, 20, 3000, 1500000) {
  float *points = RANDOM(12 * n, float, 0, 1),
        *centres = RANDOM(120, float, 0, 1);
  int *label = ZEROS(n, int);
  REPEAT kmeans_assign(label, points, n, centres, 10, 12);
}
#endif
