// Finds the first surrogate in UTF-16 text, or returns null if it has none.
#include <stddef.h>
#include <stdint.h>

#define IS_SURROGATE(unit) (((unit) & 0xf800) == 0xd800)

const uint16_t *first_surrogate(const uint16_t *text, size_t units) {
  for (; units > 0; --units, ++text)
    if (IS_SURROGATE(*text))
      return text;
  return NULL;
}

#ifdef SETUP
SETUP(first_surrogate, 56, 8000, 50000000) {
  uint16_t *text = RANDOM(n, uint16_t, 0x20, 0x9fff);
  text[n - 5] = 0xd83d;
  text[n - 4] = 0xde00;
  ptrdiff_t *at = ZEROS(1, ptrdiff_t);
  REPEAT at[0] = first_surrogate(text, n) - text;
}
#endif
