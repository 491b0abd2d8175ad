// Marches a ray through each pixel until it meets a torus or the floor.
#include <math.h>

typedef struct {
  float x, y, z;
} vec3;

static vec3 along(vec3 from, vec3 dir, float t) {
  return (vec3){from.x + dir.x * t, from.y + dir.y * t, from.z + dir.z * t};
}

static float scene(vec3 p) {
  float ring = sqrtf(p.x * p.x + p.y * p.y) - 1.0f;
  float torus = sqrtf(ring * ring + p.z * p.z) - 0.35f;
  float ground = p.y + 1.5f;
  return torus < ground ? torus : ground;
}

void march_rays(float *depth, int width, int height, vec3 eye) {
  for (int py = 0; py < height; py++)
    for (int px = 0; px < width; px++) {
      float u = (float)px / width - 0.5f, v = 0.5f - (float)py / height;
      float inv = 1.0f / sqrtf(u * u + v * v + 1.0f);
      vec3 dir = {u * inv, v * inv, inv};
      float t = 0.0f;
      for (int step = 0; step < 48 && t < 20.0f; step++) {
        float d = scene(along(eye, dir, t));
        if (d < 0.002f)
          break;
        t += d;
      }
      depth[py * width + px] = t;
    }
}

#ifdef SETUP
SETUP(march_rays, 12, 96, 600) {
  float *depth = ZEROS(n * n, float);
  REPEAT march_rays(depth, n, n, (vec3){0.2f, 0.1f, -3.5f});
}
#endif
