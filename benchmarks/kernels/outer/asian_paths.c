// Simulates price paths, each with its own generator, and pays on the average.
#include <stdint.h>

struct market {
  float spot, strike, drift, vol;
  int steps;
};

static inline float uniform(uint32_t *state) {
  uint32_t x = *state;
  x ^= x << 13;
  x ^= x >> 17;
  x ^= x << 5;
  *state = x;
  return (x >> 8) * 0x1p-24f;
}

void asian_paths(float *payoff, const uint32_t *seeds, int paths,
                 const struct market *m) {
  for (int p = 0; p < paths; p++) {
    uint32_t rng = seeds[p];
    float price = m->spot, sum = 0;
    for (int t = m->steps; t > 0; t--) {
      float z = uniform(&rng);
      z = (z + uniform(&rng) - 1.0f) * 2.4494898f;
      price *= 1.0f + m->drift + m->vol * z;
      sum += price;
    }
    float gain = sum / m->steps - m->strike;
    payoff[p] = gain > 0 ? gain : 0;
  }
}

#ifdef SETUP
SETUP(asian_paths, 21, 1000, 500000) {
  struct market m = {100, 101, 0.0005f, 0.03f, 52};
  uint32_t *seeds = RANDOM(n, uint32_t, 1, UINT32_MAX);
  float *payoff = ZEROS(n, float);
  REPEAT asian_paths(payoff, seeds, n, &m);
}
#endif
