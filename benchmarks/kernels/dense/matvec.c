// Multiplies a row-major matrix by a vector.

typedef struct {
  int rows, cols;
  float *data;
} matrix;

void matvec(float *y, const matrix *a, const float *x) {
  for (int i = 0; i < a->rows; i++) {
    y[i] = 0;
    for (int j = 0; j < a->cols; j++)
      y[i] += a->data[i * a->cols + j] * x[j];
  }
}

#ifdef SETUP
SETUP(matvec, 15, 384, 5500) {
  matrix a = {n, n, RANDOM(n * n, float, -1, 1)};
  float *x = RANDOM(n, float, -1, 1), *y = ZEROS(n, float);
  REPEAT matvec(y, &a, x);
}
#endif
