// Records the highest value so far at each position.

void running_max(int *peak, const int *x, int n) {
  peak[0] = x[0];
  for (int i = 1; i < n; i++)
    peak[i] = x[i] > peak[i - 1] ? x[i] : peak[i - 1];
}

#ifdef SETUP
SETUP(running_max, 32, 10000, 16000000) {
  int *x = RANDOM(n, int, -1e9, 1e9), *peak = ZEROS(n, int);
  REPEAT running_max(peak, x, n);
}
#endif
