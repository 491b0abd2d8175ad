// Applies the soft-knee gain curve of a dynamic range compressor to stereo
// audio, given its envelope.
#include <math.h>

typedef struct {
  float threshold_db, knee_db, slope, makeup_db;
} compressor;

#define TO_DB(v) (20.0f * log10f(v))
#define FROM_DB(db) powf(10.0f, (db) * 0.05f)

void compressor_gain(const compressor *c, const float *envelope,
                     const float *in, float *out, unsigned frames) {
  const float half_knee = 0.5f * c->knee_db;
  while (frames--) {
    float over = TO_DB(*envelope++ + 1e-6f) - c->threshold_db;
    float cut;
    if (over <= -half_knee)
      cut = 0.0f;
    else if (over < half_knee)
      cut = (over + half_knee) * (over + half_knee) / (2.0f * c->knee_db);
    else
      cut = over;
    float gain = FROM_DB(c->makeup_db - c->slope * cut);
    *out++ = *in++ * gain;
    *out++ = *in++ * gain;
  }
}

#ifdef SETUP
SETUP(compressor_gain, 64, 50000, 4000000) {
  compressor c = {-10, 8, 0.75f, 4};
  float *envelope = RANDOM(n, float, 0, 1), *in = RANDOM(2 * n, float, -1, 1);
  float *out = ZEROS(2 * n, float);
  REPEAT compressor_gain(&c, envelope, in, out, n);
}
#endif
