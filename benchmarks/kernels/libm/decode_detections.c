// Turns the planes of a detector's raw outputs into boxes with scores.
#include <math.h>

typedef struct {
  float x, y, w, h, score;
} detection;

static float logistic(float v) { return 1.f / (1.f + expf(-v)); }

void decode_detections(const float *raw, int grid_w, int grid_h, float cell,
                       const float anchor[2], detection *out) {
  const int plane = grid_w * grid_h;
  for (int gy = 0; gy < grid_h; gy++) {
    for (int gx = 0; gx < grid_w; gx++) {
      const float *p = raw + gy * grid_w + gx;
      out->x = (gx + logistic(p[0])) * cell;
      out->y = (gy + logistic(p[plane])) * cell;
      out->w = anchor[0] * expf(p[2 * plane]);
      out->h = anchor[1] * expf(p[3 * plane]);
      out->score = logistic(p[4 * plane]);
      out++;
    }
  }
}

#ifdef SETUP
SETUP(decode_detections, 13, 40, 1500) {
  float *raw = RANDOM(5 * n * n, float, -4, 4);
  float *anchor = RANDOM(2, float, 20, 90);
  detection *out = (detection *)ZEROS(5 * n * n, float);
  REPEAT decode_detections(raw, n, n, 16.f, anchor, out);
}
#endif
