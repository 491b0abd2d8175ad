// Writes the opposite strand of a DNA sequence.
#include <stddef.h>

static char complement(char base) {
  switch (base) {
  case 'A':
    return 'T';
  case 'C':
    return 'G';
  case 'G':
    return 'C';
  case 'T':
    return 'A';
  default:
    return 'N';
  }
}

void reverse_complement(char *out, const char *seq, size_t len) {
  for (size_t i = len; i > 0; i--)
    *out++ = complement(seq[i - 1]);
  *out = '\0';
}

#ifdef SETUP
SETUP(reverse_complement, 51, 60000, 40000000) {
  char *seq = RANDOM(n, char, 0, 100), *out = ZEROS(n + 1, char);
  for (int i = 0; i < n; i++)
    seq[i] = seq[i] == 100 ? 'N' : "ACGT"[seq[i] & 3];
  REPEAT reverse_complement(out, seq, n);
}
#endif
