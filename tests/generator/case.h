/* What the driver and a file of generated kernels know of each other. */
#pragma once

#include "tests/execution/harness/support.h"

enum { MaxArrays = 8, MaxResults = 64 };

/* A kernel's first array: bounds and a sum that its stores may alias. */
struct Header {
  int n, m, l, total, counts[8];
};

/* The arguments of one call. */
struct Round {
  long n, m, l, ld, s, o;
  int64_t p, q;
  double x, y;
  void *arrays[MaxArrays];
};

/* The variables that are live after a kernel's loops. */
struct Results {
  int count;
  int64_t integers[MaxResults];
  double reals[MaxResults];
};

/* An array's elements are structs of `members` numbers of `size` bytes. */
struct Shape {
  int size, members;
  bool isReal;
};

struct Case {
  uint64_t seed;
  long (*call)(const struct Round *, struct Results *);
  int depth;
  bool isRestrict;
  int arrayCount;
  struct Shape shapes[MaxArrays];
};
