// Finds the best value that fits each capacity, taking each item at most once.
#include <string.h>

void knapsack(int *best, int capacity, const int *weight, const int *value,
              int items) {
  memset(best, 0, (capacity + 1) * sizeof *best);
  for (int i = 0; i < items; i++)
    for (int w = capacity; w >= weight[i]; w--)
      if (best[w - weight[i]] + value[i] > best[w])
        best[w] = best[w - weight[i]] + value[i];
}

#ifdef SETUP
SETUP(knapsack, 40, 10000, 16000000) {
  int items = n < 100000 ? 50 : 8;
  int *weight = RANDOM(items, int, 1, n / 8),
      *value = RANDOM(items, int, 1, 999);
  int *best = ZEROS(n + 1, int);
  REPEAT knapsack(best, n, weight, value, items);
}
#endif
