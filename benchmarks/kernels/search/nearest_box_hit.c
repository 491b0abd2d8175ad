// Finds the first axis-aligned box that a ray enters, by the slab test.
struct ray {
  float origin[3], inv_dir[3], reach;
};

struct boxes {
  const float *lo[3], *hi[3];
  int count;
};

static inline float minf(float a, float b) { return a < b ? a : b; }
static inline float maxf(float a, float b) { return a > b ? a : b; }

int nearest_box_hit(const struct boxes *b, const struct ray *ray,
                    float *distance) {
  float nearest = ray->reach;
  int hit = -1;
  for (int i = 0; i < b->count; i++) {
    float enter = 0.0f, leave = ray->reach;
    for (int axis = 0; axis < 3; axis++) {
      float t0 = (b->lo[axis][i] - ray->origin[axis]) * ray->inv_dir[axis];
      float t1 = (b->hi[axis][i] - ray->origin[axis]) * ray->inv_dir[axis];
      enter = maxf(enter, minf(t0, t1));
      leave = minf(leave, maxf(t0, t1));
    }
    if (enter <= leave && enter < nearest) {
      nearest = enter;
      hit = i;
    }
  }
  *distance = nearest;
  return hit;
}

#ifdef SETUP
SETUP(nearest_box_hit, 32, 50000, 4000000) {
  struct boxes b = {.count = n};
  for (int axis = 0; axis < 3; axis++) {
    float *lo = RANDOM(n, float, 0, 100), *hi = RANDOM(n, float, 5, 40);
    for (int i = 0; i < n; i++)
      hi[i] += lo[i];
    b.lo[axis] = lo;
    b.hi[axis] = hi;
  }
  struct ray ray = {{-10, 20, 150}, {1.5f, 2.5f, -1.6f}, 1000};
  float *distance = ZEROS(1, float);
  int *hit = ZEROS(1, int);
  REPEAT hit[0] = nearest_box_hit(&b, &ray, distance);
}
#endif
