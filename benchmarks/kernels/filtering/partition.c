// Deals values into those below a pivot and the rest.

long partition(const double *values, long n, double pivot, double *below,
               double *rest) {
  long nbelow = 0, nrest = 0;
  for (long i = 0; i < n; i++) {
    if (values[i] < pivot)
      below[nbelow++] = values[i];
    else
      rest[nrest++] = values[i];
  }
  return nbelow;
}

#ifdef SETUP
SETUP(partition, 30, 60000, 8000000) {
  double *values = RANDOM(n, double, 0, 1);
  double *below = ZEROS(n, double), *rest = ZEROS(n, double);
  long *count = ZEROS(1, long);
  REPEAT count[0] = partition(values, n, 0.5, below, rest);
}
#endif
