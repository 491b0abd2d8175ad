// Stores a matrix's large entries in compressed rows, with 16-bit columns.
#include <math.h>
#include <stdint.h>

struct csr {
  float *values;
  uint16_t *columns;
  uint32_t *row_start;
};

void sparsify_activations(struct csr *m, const float *dense, int rows, int cols,
                          float cutoff) {
  uint32_t nnz = 0;
  m->row_start[0] = 0;
  for (int r = 0; r < rows; r++) {
    for (int c = 0; c < cols; c++) {
      float v = dense[r * cols + c];
      if (fabsf(v) >= cutoff) {
        m->values[nnz] = v;
        m->columns[nnz] = (uint16_t)c;
        ++nnz;
      }
    }
    m->row_start[r + 1] = nnz;
  }
}

#ifdef SETUP
SETUP(sparsify_activations, 20, 240, 3400) {
  float *dense = RANDOM(n * n, float, -1, 1);
  struct csr m;
  m.values = ZEROS(n * n / 2, float);
  m.columns = ZEROS(n * n / 2, uint16_t);
  m.row_start = ZEROS(n + 1, uint32_t);
  REPEAT sparsify_activations(&m, dense, n, n, 0.75f);
}
#endif
