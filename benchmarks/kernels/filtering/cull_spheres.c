// Lists the spheres that reach the visible side of a plane.

typedef struct {
  float x, y, z, radius;
} sphere;
typedef struct {
  float a, b, c, d;
} plane;

static float distance(const plane *p, const sphere *s) {
  return p->a * s->x + p->b * s->y + p->c * s->z + p->d;
}

int cull_spheres(int *visible, const sphere *spheres, int n, const plane *p) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (distance(p, &spheres[i]) > -spheres[i].radius)
      visible[count++] = i;
  return count;
}

#ifdef SETUP
SETUP(cull_spheres, 30, 50000, 6000000) {
  sphere *spheres = (sphere *)RANDOM(4 * n, float, 0, 1);
  int *visible = ZEROS(n, int), *count = ZEROS(1, int);
  plane p = {0.6f, -0.8f, 0, -0.4f};
  REPEAT count[0] = cull_spheres(visible, spheres, n, &p);
}
#endif
