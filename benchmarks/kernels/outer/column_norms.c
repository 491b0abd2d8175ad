// Computes the length of each column of a row-major matrix.
#include <math.h>

void column_norms(int rows, int cols, double a[rows][cols], double norm[cols]) {
  for (int j = 0; j < cols; j++) {
    double sum = 0;
    for (int i = 0; i < rows; i++)
      sum += a[i][j] * a[i][j];
    norm[j] = sqrt(sum);
  }
}

#ifdef SETUP
SETUP(column_norms, 14, 250, 4000) {
  void *a = RANDOM(n * n, double, -1, 1);
  double *norm = ZEROS(n, double);
  REPEAT column_norms(n, n, a, norm);
}
#endif
