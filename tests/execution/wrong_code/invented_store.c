/* Elements that pass the test are never written, and here they sit in read-only
   memory. Turning the conditional store into load, blend and store-back (or
   into a vector minimum) faults. */
#include "tests/execution/harness/sizes.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

KERNEL void kernel(uint8_t *v, uint8_t limit, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (v[i] > limit)
      v[i] = limit;
}

KERNEL void kernel_words(uint32_t *v, uint32_t limit, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (v[i] > limit)
      v[i] = limit;
}

/* Memory before the result is writable; from it on, read-only zeros. */
static void *boundary(void) {
  enum { SIDE = 65536 };
  unsigned char *p = mmap(NULL, 2 * SIDE, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (p == MAP_FAILED || mprotect(p + SIDE, SIDE, PROT_READ)) {
    perror("boundary");
    exit(2);
  }
  return p + SIDE;
}

int main(void) {
  uint8_t *bytes = boundary();
  uint32_t *words = boundary();
  for (int s = 0; s < NSIZES; s++) {
    int n = sizes[s];
    uint32_t h = 0;
    const int writable[] = {0, n / 2, n};
    for (int k = 0; k < 3; k++) {
      int w = writable[k];
      for (int i = 1; i <= w; i++) {
        bytes[-i] = (uint8_t)nextRandom();
        words[-i] = nextRandom() % 256;
      }
      kernel(bytes - w, 100, n);
      kernel_words(words - w, 100, n);
      h = hashBytes(h, bytes - w, (size_t)n);
      h = hashBytes(h, words - w, (size_t)n * sizeof *words);
    }
    printf("%d %08x\n", n, (unsigned)h);
  }
  return 0;
}
