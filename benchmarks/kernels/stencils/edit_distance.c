// Counts the edits between two sequences, keeping two rows of the table.

static int min(int a, int b) { return a < b ? a : b; }

int edit_distance(const char *a, int alen, const char *b, int blen, int *prev,
                  int *cur) {
  for (int j = 0; j <= blen; j++)
    prev[j] = j;
  for (int i = 1; i <= alen; i++) {
    cur[0] = i;
    for (int j = 1; j <= blen; j++) {
      int replace = prev[j - 1] + (a[i - 1] != b[j - 1]);
      cur[j] = min(replace, min(prev[j], cur[j - 1]) + 1);
    }
    int *t = prev;
    prev = cur;
    cur = t;
  }
  return prev[blen];
}

#ifdef SETUP
SETUP(edit_distance, 20, 2000, 8000000) {
  int alen = n < 10000 ? 100 : 8;
  char *a = RANDOM(alen, char, 'a', 'd'), *b = RANDOM(n, char, 'a', 'd');
  int *prev = ZEROS(n + 1, int), *cur = ZEROS(n + 1, int),
      *edits = ZEROS(1, int);
  REPEAT edits[0] = edit_distance(a, alen, b, n, prev, cur);
}
#endif
