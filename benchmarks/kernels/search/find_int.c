// Returns the position of a key, or -1.

int find_int(const int *a, int n, int key) {
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      return i;
  return -1;
}

#ifdef SETUP
SETUP(find_int, 40, 10000, 32000000) {
  int *a = RANDOM(n, int, 0, 1e9), *at = ZEROS(1, int);
  a[n - 1 - n / 8] = -7;
  REPEAT at[0] = find_int(a, n, -7);
}
#endif
