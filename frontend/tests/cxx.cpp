// C++ that stays within the kernel language gives Clang's results.
// RUN: weft -O2 -std=c++17 -fno-exceptions --emit=mlir %s | FileCheck %s
// RUN: weft -O2 -std=c++17 -fno-exceptions -fweft-force -fweft-verify %s -o %t
// RUN: weft -O2 -std=c++17 -fno-exceptions -fno-weft %s -o %t.clang
// RUN: %t > %t.out && %t.clang | diff - %t.out

extern "C" int printf(const char *, ...);

template <typename T> const T &smaller(const T &a, const T &b) {
  return b < a ? b : a;
}

struct Pair {
  Pair(int x = 0, int y = 1) : x(x), y(y) {}
  Pair operator+(const Pair &other) const { return {x + other.y, y + other.x}; }
  int x, y;
};

template <typename T, int N> struct Storage {
  int count = N;
  T items[N];
};

template <typename T, int N> struct Array : Storage<T, N> {
  static constexpr int offset = 3;
  T &operator[](int i) { return this->items[i]; }
  T *begin() { return this->items; }
  T *end() { return this->items + this->count; }

  // CHECK-LABEL: @weft.fill.
  void fill(int step) {
    for (int i = 0; i < this->count; ++i)
      (*this)[i] = T(i * step + offset);
  }
};

// CHECK-LABEL: @weft.clip.
__attribute__((noinline)) void clip(Array<int, 100> &a, int limit, int &total) {
  for (int &item : a) {
    item = smaller(item, limit);
    ++total += item;
  }
}

// CHECK-LABEL: @weft.combine.
__attribute__((noinline)) void combine(Array<Pair, 100> &a, Pair step) {
  for (int i = 0; i < 100; i++)
    a[i] = a[i] + step + Pair(i);
}

// A reference that is bound to an increment is another name for the variable.
// CHECK-LABEL: @weft.renamed.
// CHECK-SAME: weft.object = 4
__attribute__((noinline)) int renamed(const int *a, int n) {
  int sum = 0, &same = ++sum;
  for (int i = 0; i < n; i++)
    sum += a[i] + (same & 1);
  return sum;
}

// CHECK-NOT: @weft.folded.
constexpr int folded(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += i;
  return sum;
}

int main(int count, char **) {
  Array<int, 100> numbers;
  Array<Pair, 100> pairs;
  int total = 0;
  numbers.fill(count + 1);
  pairs.fill(count);
  clip(numbers, 150, total);
  combine(pairs, {2, 5});
  printf("%d %d %d %d %d\n", total, pairs[99].x, pairs[7].y,
         renamed(numbers.begin(), 100), folded(count + 9));
}
