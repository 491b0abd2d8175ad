// Replaces the bases of a read that have a low quality score, and counts them.
#include <stddef.h>

#define PHRED_OFFSET 33

typedef struct {
  char *seq;
  const char *qual;
  size_t len;
} read_t;

size_t mask_poor_bases(read_t *r, int min_quality) {
  char *seq = r->seq;
  const char *qual = r->qual;
  size_t masked = 0;
  for (size_t i = 0, len = r->len; i < len; i++) {
    if (qual[i] - PHRED_OFFSET < min_quality) {
      seq[i] = 'N';
      masked++;
    }
  }
  return masked;
}

#ifdef SETUP
SETUP(mask_poor_bases, 50, 60000, 50000000) {
  char *seq = RANDOM(n, char, 0, 3), *qual = RANDOM(n, char, 35, 74);
  for (int i = 0; i < n; i++)
    seq[i] = "ACGT"[seq[i] & 3];
  read_t r = {seq, qual, n};
  size_t *masked = ZEROS(1, size_t);
  REPEAT *masked = mask_poor_bases(&r, 7);
}
#endif
