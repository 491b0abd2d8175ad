// Scores one anti-diagonal of a local alignment with affine gap costs, and
// returns its best score. The target is stored reversed.
#include <stdint.h>

struct scoring {
  int16_t match, mismatch, gap_open, gap_extend;
};

struct diagonal {
  int16_t *h, *e, *f;
};

static inline int imax(int a, int b) { return a > b ? a : b; }

int affine_gap_diagonal(struct diagonal *cur, const struct diagonal *prev,
                        const int16_t *h2, const uint8_t *query,
                        const uint8_t *target, int len,
                        const struct scoring *sc) {
  const int open = sc->gap_open, extend = sc->gap_extend;
  int best = 0;
  for (int i = 0; i < len; ++i) {
    int16_t e = imax(prev->h[i] - open, prev->e[i] - extend);
    int16_t f = imax(prev->h[i + 1] - open, prev->f[i + 1] - extend);
    int16_t h = h2[i] + (query[i] == target[i] ? sc->match : sc->mismatch);
    if (h < e)
      h = e;
    if (h < f)
      h = f;
    if (h < 0)
      h = 0;
    cur->h[i] = h;
    cur->e[i] = e;
    cur->f[i] = f;
    if (h > best)
      best = h;
  }
  return best;
}

#ifdef SETUP
SETUP(affine_gap_diagonal, 50, 1500, 6000000) {
  struct scoring sc = {2, -4, 6, 1};
  struct diagonal prev, cur;
  prev.h = RANDOM(n + 1, int16_t, 0, 300);
  prev.e = RANDOM(n + 1, int16_t, -6, 280);
  prev.f = RANDOM(n + 1, int16_t, -6, 280);
  cur.h = ZEROS(n, int16_t);
  cur.e = ZEROS(n, int16_t);
  cur.f = ZEROS(n, int16_t);
  int16_t *h2 = RANDOM(n, int16_t, 0, 300);
  uint8_t *query = RANDOM(n, uint8_t, 0, 3);
  uint8_t *target = RANDOM(n, uint8_t, 0, 3);
  int *best = ZEROS(1, int);
  REPEAT best[0] = affine_gap_diagonal(&cur, &prev, h2, query, target, n, &sc);
}
#endif
