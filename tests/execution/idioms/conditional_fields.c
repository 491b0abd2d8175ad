// Fields of a struct that the source reads only under a condition.
#include "tests/execution/harness/support.h"

struct Table {
  const int *before, *keys, *between;
  long count;
  int *after;
};

KERNEL long sumSelected(const struct Table *t, int least) {
  long total = 0;
  for (long i = 0; i < t->count; i++) // vectorized
    if (t->keys[i] > least)
      total += t->before[i] * t->between[i];
  return total;
}

KERNEL int listSelected(const struct Table *t, int least) {
  int found = 0;
  for (long i = 0; i < t->count; i++) // vectorized
    if (t->keys[i] > least)
      t->after[found++] = i;
  return found;
}

int main(void) {
  char *pages = mapGuarded();
  FOR_EACH_LENGTH(n) {
    struct Table t = {ARRAY(int, n), ARRAY(int, n), ARRAY(int, n), n,
                      ARRAY(int, n)};
    RECORD(sumSelected(&t, 0));
    RECORD(listSelected(&t, 0));
    // With nothing selected, the first or the last field need not exist.
    struct Table *low = (struct Table *)(pages - offsetof(struct Table, keys));
    struct Table *high =
        (struct Table *)(pages + GuardedBytes - offsetof(struct Table, after));
    low->keys = high->keys = t.keys;
    low->count = high->count = n;
    RECORD(sumSelected(low, 1000));
    RECORD(listSelected(high, 1000));
  }
}
