// Counts the reads that cover each base, from how many start and end there.
#include <stddef.h>
#include <stdint.h>

struct coverage {
  int64_t total;
  int64_t callable; // bases with enough reads
};

void read_depth(uint16_t *depth, struct coverage *stats, const uint8_t *starts,
                const uint8_t *ends, size_t bases, int min_depth) {
  int open = 0;
  stats->total = stats->callable = 0;
  for (size_t pos = 0; pos < bases; pos++) {
    open += starts[pos];
    depth[pos] = open > UINT16_MAX ? UINT16_MAX : open;
    stats->total += open;
    if (open >= min_depth)
      stats->callable++;
    open -= ends[pos];
  }
}

#ifdef SETUP
SETUP(read_depth, 60, 50000, 24000000) {
  uint8_t *starts = RANDOM(n, uint8_t, 0, 2), *ends = ZEROS(n, uint8_t);
  memcpy(ends + 29, starts, n - 29);
  uint16_t *depth = ZEROS(n, uint16_t);
  struct coverage *stats = (struct coverage *)ZEROS(2, int64_t);
  REPEAT read_depth(depth, stats, starts, ends, n, 25);
}
#endif
