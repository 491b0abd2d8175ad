// Finds the 256-bit image descriptor that differs from a query in fewest bits.
#include <limits.h>
#include <stdint.h>

typedef struct {
  uint64_t bits[4];
} descriptor;

struct match {
  int index, distance;
};

static int hamming(const descriptor *a, const descriptor *b) {
  int d = 0;
  for (int w = 0; w < 4; w++)
    d += __builtin_popcountll(a->bits[w] ^ b->bits[w]);
  return d;
}

void match_descriptor(struct match *result, const descriptor *query,
                      const descriptor *train, int count) {
  struct match best = {-1, INT_MAX};
  for (int i = 0; i < count; i++) {
    int d = hamming(query, train + i);
    if (d < best.distance) {
      best.distance = d;
      best.index = i;
    }
  }
  *result = best;
}

#ifdef SETUP
SETUP(match_descriptor, 25, 2000, 3000000) {
  descriptor *train = (descriptor *)RANDOM(8 * n, uint32_t, 0, UINT32_MAX);
  descriptor *query = (descriptor *)RANDOM(8, uint32_t, 0, UINT32_MAX);
  struct match *result = (struct match *)ZEROS(2, int);
  REPEAT match_descriptor(result, query, train, n);
}
#endif
