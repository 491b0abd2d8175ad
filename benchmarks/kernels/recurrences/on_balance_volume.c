// Accumulates traded volume, signed by the direction of each price change.
#include <stdint.h>

void on_balance_volume(int64_t *obv, const float *close, const int32_t *volume,
                       int bars) {
  if (bars <= 0)
    return;
  obv[0] = 0;
  for (int t = 1; t < bars; t++) {
    if (close[t] > close[t - 1])
      obv[t] = obv[t - 1] + volume[t];
    else if (close[t] < close[t - 1])
      obv[t] = obv[t - 1] - volume[t];
    else
      obv[t] = obv[t - 1];
  }
}

#ifdef SETUP
SETUP(on_balance_volume, 50, 50000, 6000000) {
  float *close = RANDOM(n, float, 99, 101);
  int32_t *volume = RANDOM(n, int32_t, 100, 100000);
  int64_t *obv = ZEROS(n, int64_t);
  REPEAT on_balance_volume(obv, close, volume, n);
}
#endif
