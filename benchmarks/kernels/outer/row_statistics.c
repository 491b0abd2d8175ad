// Computes the mean and variance of each row of a table.
#include <stddef.h>

void row_statistics(float *mean, float *variance, const float *table,
                    size_t rows, size_t cols) {
  for (size_t r = 0; r < rows; r++) {
    const float *row = table + r * cols;
    float sum = 0, squares = 0;
    for (size_t c = 0; c < cols; c++)
      sum += row[c];
    float m = sum / cols;
    for (size_t c = 0; c < cols; c++)
      squares += (row[c] - m) * (row[c] - m);
    mean[r] = m;
    variance[r] = squares / cols;
  }
}

#ifdef SETUP
SETUP(row_statistics, 18, 300, 5500) {
  float *table = RANDOM(n * n, float, 0, 10);
  float *mean = ZEROS(n, float), *variance = ZEROS(n, float);
  REPEAT row_statistics(mean, variance, table, n, n);
}
#endif
