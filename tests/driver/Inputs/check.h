#include <stdlib.h>

int add(int *out, const int *in, int n);

/* Aborts unless `function` adds as `add` should. */
static void check(int (*function)(int *, const int *, int)) {
  enum { length = 1000 };
  int out[length], in[length];
  for (volatile int i = 0; i < length; i++)
    out[i] = 2 * i, in[i] = i;
  if (function(out, in, length) != 3 * length * (length - 1) / 2)
    abort();
  for (volatile int i = 0; i < length; i++)
    if (out[i] != 3 * i)
      abort();
}
