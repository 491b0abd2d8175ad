// States of one bit, and patterns that repeat every few iterations.
#include "tests/execution/harness/support.h"

KERNEL int countWords(const char *text, int n, int inWord) {
  int words = 0;
  for (int i = 0; i < n; i++) // vectorized
    if (text[i] == ' ') {
      inWord = 0;
    } else if (!inWord) {
      inWord = 1;
      words++;
    }
  return 3 * words + inWord;
}

KERNEL int countFields(const char *text, int n) {
  int fields = 1;
  bool quoted = false;
  for (int i = 0; i < n; i++) // vectorized
    if (text[i] == '"')
      quoted = !quoted;
    else if (text[i] == '#' && !quoted)
      fields++;
  return fields;
}

KERNEL void markEscaped(bool *out, const char *text, int n) {
  bool escaped = false;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = escaped;
    escaped = !escaped && text[i] == '!';
  }
}

KERNEL void trigger(uint8_t *out, const float *x, int n) {
  int high = 0;
  for (int i = 0; i < n; i++) { // vectorized
    if (high && x[i] < -50)
      high = 0;
    else if (!high && x[i] > 50)
      high = 1;
    out[i] = high;
  }
}

KERNEL float alternate(float *out, const float *x, int n) {
  float sign = 1;
  for (int i = 0; i < n; i++) { // vectorized
    out[i] = sign * x[i];
    sign = -sign;
  }
  return sign;
}

KERNEL void balance(float *rgb, const float *gains, int n) {
  for (int i = 1; i < n; i++) // vectorized
    rgb[i] *= gains[i % 3];
}

KERNEL void packBits(uint8_t *bits, const short *x, size_t n) {
  for (size_t i = 0; i < n; i++) // vectorized
    bits[i / 8] |= (x[i] > 0) << (i % 8);
}

KERNEL void setBits(uint8_t *bits, const int *x, int n) {
  for (int i = 0; i < n; i++) // vectorized
    if (x[i] > 0)
      bits[i >> 3] |= 0x80 >> (i & 7);
}

KERNEL void nibbles(uint8_t *out, const uint8_t *packed, int n) {
  for (int i = 0; i < n; i++) // vectorized
    out[i] = i & 1 ? packed[i >> 1] >> 4 : packed[i >> 1] & 15;
}

int main(void) {
  FOR_EACH_LENGTH(n) {
    char *text = ARRAY_IN(char, n, ' ', '$');
    float *x = ARRAY(float, n);
    RECORD(countWords(text, n, n % 3));
    RECORD(countFields(text, n));
    markEscaped(ARRAY(bool, n), text, n);
    trigger(ARRAY(uint8_t, n), x, n);
    RECORD(alternate(ARRAY(float, n), x, n));
    balance(x, ARRAY(float, n < 3 ? n : 3), n);
  }
  FOR_EACH_LENGTH(n) {
    packBits(ARRAY(uint8_t, (n + 7) / 8), ARRAY(short, n), n);
    setBits(ARRAY(uint8_t, (n + 7) / 8), ARRAY(int, n), n);
    nibbles(ARRAY(uint8_t, n), ARRAY(uint8_t, (n + 1) / 2), n);
  }
}
