// Rotates each body's vector by its orientation, which is a quaternion.

typedef struct {
  float x, y, z;
} vec3;

typedef struct {
  vec3 v;
  float w;
} quat;

static vec3 cross(vec3 a, vec3 b) {
  vec3 c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
            a.x * b.y - a.y * b.x};
  return c;
}

static vec3 add_scaled(vec3 a, float s, vec3 b) {
  a.x += s * b.x;
  a.y += s * b.y;
  a.z += s * b.z;
  return a;
}

void rotate_vectors(vec3 *world, const vec3 *local, const quat *orientation,
                    unsigned bodies) {
  for (unsigned i = 0; i < bodies; i++) {
    quat q = orientation[i];
    vec3 t = add_scaled(cross(q.v, local[i]), q.w, local[i]);
    world[i] = add_scaled(local[i], 2.0f, cross(q.v, t));
  }
}

#ifdef SETUP
SETUP(rotate_vectors, 23, 800, 2500000) {
  vec3 *local = (vec3 *)RANDOM(3 * n, float, -1, 1);
  quat *orientation = (quat *)RANDOM(4 * n, float, -0.7, 0.7);
  vec3 *world = (vec3 *)ZEROS(3 * n, float);
  REPEAT rotate_vectors(world, local, orientation, n);
}
#endif
