// Reverses an array in place.

void reverse_array(int *a, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) {
    int t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
}

#ifdef SETUP
SETUP(reverse_array, 41, 10001, 32000000) {
  int *a = RANDOM(n, int, 0, 1e9);
  REPEAT reverse_array(a, n);
}
#endif
