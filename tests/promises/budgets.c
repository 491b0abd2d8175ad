// Past a budget of the vectorizer, a loop is split or left to Clang at once.
// RUN: weft -O2 -fweft-verify --dispatch=none -Rpass=weft -Rpass-missed=weft \
// RUN:   -fno-caret-diagnostics -fno-unroll-loops -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s

#define FOUR(F, x) F(x##1) F(x##2) F(x##3) F(x##4)
#define FIVE(F, x) FOUR(F, x) F(x##5)
#define TWENTY(F, x) FIVE(F, x##1) FIVE(F, x##2) FIVE(F, x##3) FIVE(F, x##4)
#define FORTY(F, x) TWENTY(F, x##1) TWENTY(F, x##2)
#define HUNDRED(F, x) FORTY(F, x##1) FORTY(F, x##2) TWENTY(F, x##3)
#define MANY(F) HUNDRED(F, 1) HUNDRED(F, 2) HUNDRED(F, 3) HUNDRED(F, 4)

#define POINTER(x) , float *p##x
#define STORE(x) p##x[i] = i;
#define OFFSET(x) , long o##x
#define SHIFTED(x) a[i + o##x] = i;
#define LOOP(x) for (int i##x = 0; i##x < n; i##x++)
#define COUNTER(x) +i##x

void pointers(int n MANY(POINTER)) {
  // CHECK: :[[#@LINE+1]]:{{.*}} it has more than 256 loads and stores
  for (int i = 0; i < n; i++) {
    MANY(STORE)
  }
}

void guards(int n FORTY(POINTER, 1)) {
  // CHECK: :[[#@LINE+1]]:{{.*}} too many of its accesses may overlap
  for (int i = 0; i < n; i++) {
    FORTY(STORE, 1)
  }
}

void solver(float *a, int n FORTY(OFFSET, 1)) {
  // CHECK: :[[#@LINE+1]]:{{.*}} too many of its accesses may overlap
  for (int i = 0; i < n; i++) {
    FORTY(SHIFTED, 1)
  }
}

void deep(float *a, const float *b, int n) {
  // CHECK: :[[#@LINE+1]]:{{.*}} too many loops inside each other
  FORTY(LOOP, 1)
  // CHECK: :[[#@LINE+1]]:{{.*}} vectorized loop (
  for (int i = 0; i < n; i++)
    a[i TWENTY(COUNTER, 12)] += b[i];
}
