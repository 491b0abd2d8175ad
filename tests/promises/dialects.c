// Flags that change what integers and pointers mean change it in kernels too.
// DEFINE: %{flags} =
// DEFINE: %{run} = weft -O2 -fweft-force -fweft-verify %{flags} %s -o %t \
// DEFINE:   -Rpass=weft -Xclang -verify && %t | FileCheck %s --check-prefixes

// REDEFINE: %{flags} = -fwrapv -fno-strict-aliasing -fsigned-char
// RUN: %{run}=WRAP,PUN,SIGNED,WIDE
// REDEFINE: %{flags} = -fno-strict-overflow -fno-strict-aliasing \
// REDEFINE:   -funsigned-char -fshort-enums -fshort-wchar -fpack-struct
// RUN: %{run}=WRAP,PUN,UNSIGNED,SHORT

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))

enum Level { Low, High = 200 };
struct Item {
  enum Level level;
  wchar_t letter;
};

KERNEL int countGrowing(const int *a, int step, int n) {
  int count = 0;
  for (int i = 0; i < n; i++) // expected-remark {{vectorized}}
    count += a[i] + step > a[i];
  return count;
}

KERNEL long sumCounter(const int *a, int first, int end) {
  long sum = 0;
  for (int i = first; i != end; i++) // expected-remark {{vectorized}}
    sum += (long)i + a[i - first];
  return sum;
}

KERNEL void pun(short *out, const int *in, int n) {
  for (int i = 0; i < n; i++) // expected-remark {{vectorized}}
    out[2 * i] = in[i] + 1;
}

KERNEL int sumChars(const char *text, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) // expected-remark {{vectorized}}
    sum += text[i];
  return sum;
}

KERNEL int sumItems(const struct Item *items, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) // expected-remark {{vectorized}}
    sum += items[i].level + (items[i].letter >> 15);
  return sum;
}

int large[100] = {[0 ... 89] = INT_MAX}, zeros[101];
char text[100] = {[0 ... 99] = -1};
struct Item items[100] = {[0 ... 99] = {High, -1}};

int main(int one, char **argv) {
  int n = 100 * one;
  // WRAP: growing 10
  printf("growing %d\n", countGrowing(large, one, n));
  // WRAP: counter -50
  printf("counter %ld\n", sumCounter(zeros, INT_MAX - 49, INT_MIN + n / 2));
  pun((short *)(zeros + 1), zeros, n);
  // PUN: pun 100
  printf("pun %d\n", zeros[n]);
  // SIGNED: chars -100
  // UNSIGNED: chars 25500
  printf("chars %d\n", sumChars(text, n));
  // WIDE: items 19900 of 8 bytes
  // SHORT: items 20100 of 3 bytes
  printf("items %d of %zu bytes\n", sumItems(items, n), sizeof *items);
}
