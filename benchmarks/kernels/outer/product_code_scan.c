// Estimates the distance from a query to each product-quantized vector, by
// summing one table entry for each byte of its code.
#include <stddef.h>
#include <stdint.h>

struct pq_index {
  size_t vectors;
  int code_size;
  const uint8_t *codes;
};

void product_code_scan(const struct pq_index *index, const float *tables,
                       float bias, float *distances) {
  const uint8_t *code = index->codes;
  for (size_t v = 0; v < index->vectors; v++) {
    const float *table = tables;
    float d = bias;
    for (int m = 0; m < index->code_size; m++) {
      d += table[*code++];
      table += 256;
    }
    distances[v] = d;
  }
}

#ifdef SETUP
SETUP(product_code_scan, 40, 4000, 5000000) {
  struct pq_index index = {n, 16, RANDOM(16 * n, uint8_t, 0, 255)};
  float *tables = RANDOM(16 * 256, float, 0, 4);
  float *distances = ZEROS(n, float);
  REPEAT product_code_scan(&index, tables, 0.75f, distances);
}
#endif
