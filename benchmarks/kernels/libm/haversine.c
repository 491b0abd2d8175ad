// Measures the distance over the Earth from one place to many, in kilometres.
#include <math.h>

static double square(double x) { return x * x; }

void haversine(double *km, const double *lat, const double *lon, int n,
               double lat0, double lon0) {
  for (int i = 0; i < n; i++) {
    double h = square(sin((lat[i] - lat0) / 2)) +
               cos(lat0) * cos(lat[i]) * square(sin((lon[i] - lon0) / 2));
    km[i] = 2 * 6371.0 * asin(sqrt(h));
  }
}

#ifdef SETUP
SETUP(haversine, 20, 4000, 4000000) {
  double *lat = RANDOM(n, double, -0.5, 1.2), *lon = RANDOM(n, double, -2, 2);
  double *km = ZEROS(n, double);
  REPEAT haversine(km, lat, lon, n, 0.85, 0.04);
}
#endif
