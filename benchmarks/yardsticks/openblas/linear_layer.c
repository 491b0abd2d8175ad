// The kernel of the same name, done by OpenBLAS.
#include "Cblas.h"

#include <string.h>

void linear_layer(float *out, const float *in, const float *weight,
                  const float *bias, int batch, int inputs, int outputs) {
  for (int b = 0; b < batch; b++)
    memcpy(out + b * outputs, bias, outputs * sizeof *bias);
  cblas_sgemm(RowMajor, NoTranspose, Transpose, batch, outputs, inputs, 1, in,
              inputs, weight, inputs, 1, out, outputs);
}
