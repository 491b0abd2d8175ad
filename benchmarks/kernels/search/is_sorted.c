// Tells whether time stamps never decrease.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool is_sorted(const int64_t *stamps, size_t n) {
  for (size_t i = 1; i < n; i++)
    if (stamps[i] < stamps[i - 1])
      return false;
  return true;
}

#ifdef SETUP
SETUP(is_sorted, 30, 10000, 16000000) {
  int64_t *stamps = RANDOM(n, int64_t, 0, 1000);
  for (int i = 1; i < n; i++)
    stamps[i] += stamps[i - 1];
  int *sorted = ZEROS(1, int);
  REPEAT sorted[0] = is_sorted(stamps, n);
}
#endif
