// Totals the shares and money that each side traded in one symbol.
#include <stddef.h>
#include <stdint.h>

enum { SELL = 1, CANCELLED = 2 };

struct trade {
  uint32_t time, price, shares;
  uint16_t symbol, flags;
};

struct turnover {
  uint64_t bought, sold, notional;
};

void symbol_turnover(struct turnover *result, const struct trade *tape,
                     size_t n, uint16_t symbol, uint32_t since) {
  struct turnover sum = {0};
  for (const struct trade *t = tape; t < tape + n; t++) {
    if (t->symbol != symbol || t->time < since || (t->flags & CANCELLED))
      continue;
    if (t->flags & SELL)
      sum.sold += t->shares;
    else
      sum.bought += t->shares;
    sum.notional += (uint64_t)t->price * t->shares;
  }
  *result = sum;
}

#ifdef SETUP
SETUP(symbol_turnover, 44, 50000, 6000000) {
  struct trade *tape = (struct trade *)RANDOM(8 * n, uint16_t, 0, 9999);
  for (int i = 0; i < n; i++) {
    struct trade t = tape[i];
    tape[i] =
        (struct trade){i, 9000 + t.price % 500, 1 + t.shares % 900,
                       t.symbol % 4, t.flags < 500 ? CANCELLED : t.flags % 2};
  }
  struct turnover *result = (struct turnover *)ZEROS(3, uint64_t);
  REPEAT symbol_turnover(result, tape, n, 2, n / 10);
}
#endif
