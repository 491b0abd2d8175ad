// Measures how far each row's best class leads the runner-up.
#include <float.h>
#include <stddef.h>

void top_two_margin(float *margin, const float *logits, size_t batch,
                    size_t classes) {
  for (size_t b = 0; b < batch; b++) {
    float first = -FLT_MAX, second = -FLT_MAX;
    for (size_t c = 0; c < classes; c++) {
      float v = logits[b * classes + c];
      if (v > first) {
        second = first;
        first = v;
      } else if (v > second) {
        second = v;
      }
    }
    margin[b] = first - second;
  }
}

#ifdef SETUP
SETUP(top_two_margin, 10, 1000, 400000) {
  float *logits = RANDOM(60 * n, float, -10, 10), *margin = ZEROS(60, float);
  REPEAT top_two_margin(margin, logits, 60, n);
}
#endif
