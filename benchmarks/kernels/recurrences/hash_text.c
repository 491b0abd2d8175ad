// Computes the polynomial hash of a string of 16-bit characters.
#include <stdint.h>

struct string {
  const uint16_t *chars;
  int length;
  uint32_t hash;
};

uint32_t hash_text(struct string *s) {
  uint32_t h = 0;
  const uint16_t *c = s->chars;
  for (int left = s->length; left > 0; left--)
    h = 31 * h + *c++;
  return s->hash = h;
}

#ifdef SETUP
SETUP(hash_text, 38, 10000, 50000000) {
  struct string s = {RANDOM(n, uint16_t, 32, 1200), n, 0};
  uint32_t *hash = ZEROS(1, uint32_t);
  REPEAT *hash = hash_text(&s);
}
#endif
