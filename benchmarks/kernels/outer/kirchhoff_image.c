// Images a line of subsurface points by summing, over the receivers, the sample
// of each trace at the point's travel time.
#include <math.h>

typedef struct {
  int receivers, samples;
  float samples_per_metre;
  const float *position;
  const float *traces;
} shot_gather;

static float sample_at(const float *trace, float t) {
  int i = (int)t;
  float frac = t - (float)i;
  return trace[i] + frac * (trace[i + 1] - trace[i]);
}

void kirchhoff_image(const shot_gather *g, float x, float dz, int depths,
                     float *image) {
  for (int iz = 0; iz < depths; iz++) {
    const float z = (iz + 1) * dz;
    float sum = 0.0f;
    for (int r = 0; r < g->receivers; r++) {
      float dx = g->position[r] - x;
      float path = sqrtf(dx * dx + z * z);
      float t = (z + path) * g->samples_per_metre;
      if (t < g->samples - 1)
        sum += z / path * sample_at(g->traces + r * g->samples, t);
    }
    image[iz] = sum;
  }
}

#ifdef SETUP
SETUP(kirchhoff_image, 40, 1000, 500000) {
  shot_gather g = {
      .receivers = 48, .samples = n, .samples_per_metre = n / 4e3f};
  g.position = RANDOM(48, float, 0, 2000);
  g.traces = RANDOM(48 * n, float, -1, 1);
  float *image = ZEROS(n, float);
  REPEAT kirchhoff_image(&g, 900, 2000.0f / n, n, image);
}
#endif
