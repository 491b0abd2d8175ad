// Takes one step of the Adam optimizer.
#include <math.h>

struct adam {
  float rate, beta1, beta2, epsilon;
  float *m, *v;
};

void adam_update(const struct adam *opt, float *weights, const float *grad,
                 long n) {
  for (long i = 0; i < n; i++) {
    float g = grad[i];
    float m = opt->beta1 * opt->m[i] + (1 - opt->beta1) * g;
    float v = opt->beta2 * opt->v[i] + (1 - opt->beta2) * g * g;
    opt->m[i] = m;
    opt->v[i] = v;
    weights[i] -= opt->rate * m / (sqrtf(v) + opt->epsilon);
  }
}

#ifdef SETUP
SETUP(adam_update, 24, 10000, 8000000) {
  struct adam opt = {1e-3f,           0.9f,           0.999f, 1e-8f,
                     ZEROS(n, float), ZEROS(n, float)};
  float *weights = RANDOM(n, float, -1, 1), *grad = RANDOM(n, float, -1, 1);
  REPEAT adam_update(&opt, weights, grad, n);
}
#endif
