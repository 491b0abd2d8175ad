// Lists, for each atom in a periodic box, the later atoms within a cutoff.

struct atoms {
  int count;
  float *x, *y, *z;
  float box;
};

static float nearest_image(float d, float box) {
  if (d > 0.5f * box)
    d -= box;
  else if (d < -0.5f * box)
    d += box;
  return d;
}

void neighbor_list(const struct atoms *a, float cutoff, int *first,
                   int *neighbors) {
  int total = 0;
  for (int i = 0; i < a->count; i++) {
    first[i] = total;
    for (int j = i + 1; j < a->count; j++) {
      float dx = nearest_image(a->x[j] - a->x[i], a->box);
      float dy = nearest_image(a->y[j] - a->y[i], a->box);
      float dz = nearest_image(a->z[j] - a->z[i], a->box);
      if (dx * dx + dy * dy + dz * dz < cutoff * cutoff)
        neighbors[total++] = j;
    }
  }
  first[a->count] = total;
}

#ifdef SETUP
SETUP(neighbor_list, 40, 400, 4000) {
  struct atoms a = {.count = n, .box = 10};
  a.x = RANDOM(n, float, 0, 10);
  a.y = RANDOM(n, float, 0, 10);
  a.z = RANDOM(n, float, 0, 10);
  int *first = ZEROS(n + 1, int), *neighbors = ZEROS(n * n / 2, int);
  REPEAT neighbor_list(&a, 2.5f, first, neighbors);
}
#endif
