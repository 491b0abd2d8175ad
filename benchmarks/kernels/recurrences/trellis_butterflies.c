// Runs the add-compare-select steps of a 64-state convolutional decoder over
// pairs of soft symbols, and records every decision.
#include <stdint.h>
#include <string.h>

#define STATES 64

struct decoder {
  uint8_t expected[2][STATES / 2]; // 0 or 255
  uint16_t metric[STATES];         // compared modulo 65,536
};

void trellis_butterflies(struct decoder *d, const uint8_t *soft, int steps,
                         uint8_t *decisions) {
  uint16_t now[STATES] = {0}, next[STATES];
  while (steps-- > 0) {
    const uint8_t s0 = *soft++, s1 = *soft++;
    for (int i = 0; i < STATES / 2; i++) {
      uint16_t cost = (d->expected[0][i] ^ s0) + (d->expected[1][i] ^ s1);
      uint16_t other = 510 - cost;
      uint16_t a = now[i] + cost, b = now[i + STATES / 2] + other;
      uint16_t c = now[i] + other, e = now[i + STATES / 2] + cost;
      int even = (int16_t)(a - b) > 0, odd = (int16_t)(c - e) > 0;
      next[2 * i] = even ? b : a;
      next[2 * i + 1] = odd ? e : c;
      decisions[2 * i] = even;
      decisions[2 * i + 1] = odd;
    }
    memcpy(now, next, sizeof now);
    decisions += STATES;
  }
  memcpy(d->metric, now, sizeof now);
}

#ifdef SETUP
SETUP(trellis_butterflies, 24, 1000, 800000) {
  struct decoder *d = (struct decoder *)ZEROS(sizeof *d, uint8_t);
  for (int i = 0; i < STATES / 2; i++) {
    d->expected[0][i] = __builtin_parity(2 * i & 0x6d) ? 255 : 0;
    d->expected[1][i] = __builtin_parity(2 * i & 0x4f) ? 255 : 0;
  }
  uint8_t *soft = RANDOM(2 * n, uint8_t, 0, 255);
  uint8_t *decisions = ZEROS(n * STATES, uint8_t);
  REPEAT trellis_butterflies(d, soft, n, decisions);
}
#endif
