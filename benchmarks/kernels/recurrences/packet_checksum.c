// Computes the ones' complement sum of a packet's big-endian 16-bit words.
#include <stddef.h>
#include <stdint.h>

uint16_t packet_checksum(const uint8_t *data, size_t len) {
  uint64_t sum = 0;
  while (len > 1) {
    sum += (uint32_t)data[0] << 8 | data[1];
    data += 2;
    len -= 2;
  }
  if (len)
    sum += (uint32_t)data[0] << 8;
  while (sum >> 16)
    sum = (sum & 0xffff) + (sum >> 16);
  return (uint16_t)~sum;
}

#ifdef SETUP
SETUP(packet_checksum, 61, 9001, 100000001) {
  uint8_t *data = RANDOM(n, uint8_t, 0, 255);
  uint16_t *sum = ZEROS(1, uint16_t);
  REPEAT *sum = packet_checksum(data, n);
}
#endif
