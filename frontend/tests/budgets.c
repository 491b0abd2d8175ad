// Past a budget a loop is left at once, however large it would have become.
// RUN: weft -O2 -Rpass-missed=weft -fno-caret-diagnostics -emit-llvm -S \
// RUN:   -Xclang -disable-llvm-passes %s -o %t.ll 2>&1 | FileCheck %s

#define TIMES4(x) x x x x
#define TIMES64(x) TIMES4(TIMES4(TIMES4(x)))
#define CASES4(x) case x: case x + 1: case x + 2: case x + 3:
#define CASES16(x) CASES4(x) CASES4(x + 4) CASES4(x + 8) CASES4(x + 12)
#define EACH for (int i = 0; i < n; i++)

static int f0(int x) { return x + 1; }
#define LEVEL(outer, inner)                                                    \
  static int outer(int x) { return TIMES64(inner(x) +) 0; }
LEVEL(f1, f0)
LEVEL(f2, f1)
LEVEL(f3, f2)
LEVEL(f4, f3)
LEVEL(f5, f4)

static int g0(int x) { return x; }
#define WRAP(outer, inner)                                                     \
  static int outer(int x) { return inner(x); }
#define WRAP4(outer, inner)                                                    \
  WRAP(outer##a, inner) WRAP(outer##b, outer##a) WRAP(outer##c, outer##b)      \
  WRAP(outer, outer##c)
WRAP4(g1, g0)
WRAP4(g2, g1)
WRAP4(g3, g2)

void budgets(int *a, int n) {
  // CHECK: :[[#@LINE+1]]:{{.*}} split it into simpler loops
  EACH a[i] = f5(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} its calls are nested too deeply
  EACH a[i] = g3(i);
  // CHECK: :[[#@LINE+1]]:{{.*}} it is too large
  EACH { TIMES64(TIMES64(a[i]++;)) }
  // CHECK: :[[#@LINE+1]]:{{.*}} its code is nested too deeply
  EACH a[i] = TIMES4(TIMES64(i + i +)) 0;
  // CHECK: :[[#@LINE+1]]:{{.*}} it has too many jumps
  EACH { TIMES4(TIMES64(if (a[i]) break;)) }
  // CHECK: :[[#@LINE+1]]:{{.*}} too many loops inside each other
  EACH TIMES4(EACH EACH) __asm__("");
  // CHECK: :[[#@LINE+1]]:{{.*}} a 'switch' has too many cases
  EACH switch (a[i]) { CASES16(0) CASES16(16) CASES16(32) CASES16(48) default:; }
}
