// Converts fixed-width YYYYMMDD text to days since 1970.
#include <stddef.h>
#include <stdint.h>

static unsigned number(const char *s, int digits) {
  unsigned v = 0;
  while (digits--)
    v = v * 10 + (*s++ - '0');
  return v;
}

void parse_dates(int32_t *days, const char *text, size_t rows) {
  for (size_t r = 0; r < rows; r++, text += 8) {
    unsigned year = number(text, 4), month = number(text + 4, 2);
    unsigned day = number(text + 6, 2);
    if (month < 3) { // so that a leap day ends its year
      month += 12;
      year--;
    }
    unsigned leaps = year / 4 - year / 100 + year / 400;
    days[r] =
        (int32_t)(365 * year + leaps + (153 * month - 457) / 5 + day) - 719469;
  }
}

#ifdef SETUP
SETUP(parse_dates, 26, 4000, 8000000) {
  char *text = RANDOM(8 * n, char, 0, 119);
  for (char *s = text; s < text + 8 * n; s += 8) {
    int date = (1950 + s[0]) * 10000 + (1 + s[1] % 12) * 100 + 1 + s[2] % 28;
    for (int k = 7; k >= 0; k--, date /= 10)
      s[k] = '0' + date % 10;
  }
  int32_t *days = ZEROS(n, int32_t);
  REPEAT parse_dates(days, text, n);
}
#endif
