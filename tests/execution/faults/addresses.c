// Accesses whose addresses are, or only seem to be, the same in every lane.
#include "tests/execution/harness/support.h"

struct Table {
  const uint16_t *keys, *values;
};

// The pointer is loaded under a condition, so each lane holds a whole address.
KERNEL int sumOthers(const struct Table *table, uint16_t key, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (table->keys[i] != key)
      sum += table->values[i];
  return sum;
}

KERNEL void spreadPositive(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (in[i] > 0) {
      *out = in[i];
      out += 2;
    }
}

// One address, but the loop's own store changes what it holds.
KERNEL void watchFifth(int *restrict seen, int *a, int n) {
  for (int i = 0; i < n; i++) { // vectorized
    seen[i] = a[5] * 3;
    a[i] = i;
  }
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    struct Table table = {ARRAY_IN(uint16_t, n, 0, 3), ARRAY(uint16_t, n)};
    RECORD(sumOthers(&table, 2, n));
    spreadPositive(ARRAY(int, 2 * n), ARRAY(int, n), n);
    watchFifth(ARRAY(int, n), ARRAY(int, n + 6), n);
  }
}
