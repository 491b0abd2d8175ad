// Replaces the green of packed 4:2:2 video by a background, with a soft edge.
#include <stdint.h>
#include <stdlib.h>

struct uyvy {
  uint8_t u, y0, v, y1;
};

struct key {
  int u, v, tolerance;
};

#define MIX(field)                                                             \
  out[i].field = (fg[i].field * a + bg[i].field * (64 - a) + 32) >> 6

void chroma_key(struct uyvy *out, const struct uyvy *fg, const struct uyvy *bg,
                int pairs, struct key key) {
  for (int i = 0; i < pairs; i++) {
    int a = abs(fg[i].u - key.u) + abs(fg[i].v - key.v) - key.tolerance;
    if (a < 0)
      a = 0;
    else if (a > 64)
      a = 64;
    MIX(u);
    MIX(y0);
    MIX(v);
    MIX(y1);
  }
}

#ifdef SETUP
SETUP(chroma_key, 36, 50000, 8000000) {
  struct uyvy *fg = (struct uyvy *)RANDOM(4 * n, uint8_t, 16, 235);
  struct uyvy *bg = (struct uyvy *)RANDOM(4 * n, uint8_t, 16, 235);
  struct uyvy *out = (struct uyvy *)ZEROS(4 * n, uint8_t);
  REPEAT chroma_key(out, fg, bg, n, (struct key){54, 34, 70});
}
#endif
