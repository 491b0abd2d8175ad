// Moves a lexer past a run of letters, digits and underscores.
#include <stddef.h>

struct lexer {
  const unsigned char *cursor, *limit;
};

#define IS_ALPHA(c) ((unsigned)(((c) | 32) - 'a') < 26)
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')

size_t skip_identifier(struct lexer *lx) {
  const unsigned char *start = lx->cursor, *p = start;
  while (p != lx->limit && (IS_ALPHA(*p) || IS_DIGIT(*p) || *p == '_'))
    ++p;
  lx->cursor = p;
  return p - start;
}

#ifdef SETUP
SETUP(skip_identifier, 40, 60000, 80000000) {
  unsigned char *text = RANDOM(n, unsigned char, 0, 31);
  for (int i = 0; i < n; i++)
    text[i] = "abcdefghiklmnoprstuvwxyERST_012_"[text[i]];
  text[n - 4] = '(';
  size_t *length = ZEROS(1, size_t);
  REPEAT *length = skip_identifier(&(struct lexer){text, text + n});
}
#endif
