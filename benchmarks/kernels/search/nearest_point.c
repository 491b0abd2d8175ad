// Returns the point that is nearest to a target.
#include <float.h>

struct point {
  float x, y, z;
};

static float distance2(struct point a, struct point b) {
  float dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
  return dx * dx + dy * dy + dz * dz;
}

int nearest_point(const struct point *points, int n, struct point target) {
  int nearest = -1;
  float least = FLT_MAX;
  for (int i = 0; i < n; i++) {
    float d = distance2(points[i], target);
    if (d < least) {
      least = d;
      nearest = i;
    }
  }
  return nearest;
}

#ifdef SETUP
SETUP(nearest_point, 30, 10000, 10000000) {
  struct point *points = (struct point *)RANDOM(3 * n, float, -1, 1);
  struct point target = {0.1f, 0.2f, 0.3f};
  int *nearest = ZEROS(1, int);
  REPEAT nearest[0] = nearest_point(points, n, target);
}
#endif
