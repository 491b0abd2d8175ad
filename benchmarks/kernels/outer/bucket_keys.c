// Finds each key's range among sorted boundaries by binary search.
#include <stddef.h>
#include <stdint.h>

static int lower_bound(const int32_t *sorted, int size, int32_t key) {
  int lo = 0, hi = size;
  while (lo < hi) {
    int mid = (lo + hi) / 2;
    if (sorted[mid] < key)
      lo = mid + 1;
    else
      hi = mid;
  }
  return lo;
}

void bucket_keys(uint16_t *bucket, const int32_t *keys, size_t rows,
                 const int32_t *bounds, int num_bounds) {
  for (size_t r = 0; r < rows; r++)
    bucket[r] = lower_bound(bounds, num_bounds, keys[r]);
}

#ifdef SETUP
SETUP(bucket_keys, 27, 50000, 3000000) {
  int32_t *bounds = RANDOM(250, int32_t, 1, 8000);
  for (int i = 1; i < 250; i++)
    bounds[i] += bounds[i - 1];
  int32_t *keys = RANDOM(n, int32_t, 0, 1000000);
  uint16_t *bucket = ZEROS(n, uint16_t);
  REPEAT bucket_keys(bucket, keys, n, bounds, 250);
}
#endif
