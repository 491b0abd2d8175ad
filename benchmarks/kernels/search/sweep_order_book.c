// Finds the best-priced live order that is large enough to fill a request.
#include <stdint.h>

struct book_side {
  int32_t *price;
  uint32_t *quantity;
  uint8_t *flags;
  int orders;
};

#define ORDER_CANCELLED 0x01
#define ORDER_HIDDEN 0x04

int sweep_order_book(const struct book_side *asks, uint32_t wanted) {
  int best = -1;
  int32_t best_price = INT32_MAX;
  for (int i = 0; i < asks->orders; i++) {
    if (asks->flags[i] & (ORDER_CANCELLED | ORDER_HIDDEN))
      continue;
    if (asks->quantity[i] >= wanted && asks->price[i] < best_price) {
      best_price = asks->price[i];
      best = i;
    }
  }
  return best;
}

#ifdef SETUP
SETUP(sweep_order_book, 50, 50000, 11000000) {
  struct book_side asks = {.orders = n};
  asks.price = RANDOM(n, int32_t, 1000000, 2000000);
  asks.quantity = RANDOM(n, uint32_t, 1, 1000);
  asks.flags = RANDOM(n, uint8_t, 0, 4);
  int *best = ZEROS(1, int);
  REPEAT best[0] = sweep_order_book(&asks, 300);
}
#endif
