// Sums the pull of every body on every other.
#include <math.h>

typedef struct {
  float x, y, z, mass;
} body;
typedef struct {
  float x, y, z;
} vec3;

void nbody(vec3 *accel, const body *bodies, int n, float softening) {
  for (int i = 0; i < n; i++) {
    vec3 a = {0, 0, 0};
    for (int j = 0; j < n; j++) {
      float dx = bodies[j].x - bodies[i].x;
      float dy = bodies[j].y - bodies[i].y;
      float dz = bodies[j].z - bodies[i].z;
      float r2 = dx * dx + dy * dy + dz * dz + softening;
      float pull = bodies[j].mass / (r2 * sqrtf(r2));
      a.x += pull * dx;
      a.y += pull * dy;
      a.z += pull * dz;
    }
    accel[i] = a;
  }
}

#ifdef SETUP
SETUP(nbody, 12, 500, 6000) {
  body *bodies = (body *)RANDOM(4 * n, float, 0, 1);
  vec3 *accel = (vec3 *)ZEROS(3 * n, float);
  REPEAT nbody(accel, bodies, n, 1e-4f);
}
#endif
