// Looks up each query in a sorted table by bisection, and interpolates.

void interpolate_table(float *out, const float *query, int n, const float *xs,
                       const float *ys, int points) {
  for (int i = 0; i < n; i++) {
    int lo = 0, hi = points - 1;
    while (hi - lo > 1) {
      int mid = (lo + hi) / 2;
      if (xs[mid] <= query[i])
        lo = mid;
      else
        hi = mid;
    }
    float t = (query[i] - xs[lo]) / (xs[hi] - xs[lo]);
    out[i] = ys[lo] + t * (ys[hi] - ys[lo]);
  }
}

#ifdef SETUP
SETUP(interpolate_table, 24, 20000, 8000000) {
  float *xs = RANDOM(200, float, 0.5, 1.5), *ys = RANDOM(200, float, 0, 1);
  for (int i = 1; i < 200; i++)
    xs[i] += xs[i - 1];
  float *query = RANDOM(n, float, xs[0], xs[199]), *out = ZEROS(n, float);
  REPEAT interpolate_table(out, query, n, xs, ys, 200);
}
#endif
