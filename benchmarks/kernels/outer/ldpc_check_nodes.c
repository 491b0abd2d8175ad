// Updates a layer of an LDPC decoder's check nodes by the offset min-sum rule.
// Messages are stored edge by edge, with `lifting` checks side by side.
#include <stdint.h>
#include <stdlib.h>

void ldpc_check_nodes(int8_t *to_bits, const int8_t *to_checks, int degree,
                      int lifting, int offset) {
  for (int z = 0; z < lifting; z++) {
    uint8_t min1 = 127, min2 = 127;
    int8_t signs = 0;
    for (int e = 0; e < degree; e++) {
      int8_t m = to_checks[e * lifting + z];
      uint8_t mag = abs(m);
      signs ^= m;
      if (mag < min1) {
        min2 = min1;
        min1 = mag;
      } else if (mag < min2) {
        min2 = mag;
      }
    }
    for (int e = 0; e < degree; e++) {
      int8_t m = to_checks[e * lifting + z];
      int mag = (abs(m) == min1 ? min2 : min1) - offset;
      if (mag < 0)
        mag = 0;
      to_bits[e * lifting + z] = (signs ^ m) < 0 ? -mag : mag;
    }
  }
}

#ifdef SETUP
SETUP(ldpc_check_nodes, 48, 6000, 2000000) {
  int8_t *to_checks = RANDOM(10 * n, int8_t, -127, 127);
  int8_t *to_bits = ZEROS(10 * n, int8_t);
  REPEAT ldpc_check_nodes(to_bits, to_checks, 10, n, 1);
}
#endif
