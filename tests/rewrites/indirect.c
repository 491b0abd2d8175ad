// Guards on binary searches and on row pointers are exact: they pass for an
// output right beside what is read, and fail for one that overlaps it.
//
// RUN: weft -O2 -fweft-force -fweft-counters %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=declines
// CHECK-DAG: rank: {{.*}} calls: 4
// CHECK-DAG: rank: {{.*}} declines by guard ({{.*}}keys{{.*}}): 2
// CHECK-DAG: sumRows: {{.*}} calls: 3
// CHECK-DAG: sumRows: {{.*}} declines by guard ({{.*}}rows{{.*}}): 2

__attribute__((noinline)) void rank(int *out, const int *keys, int n) {
  for (int i = 0; i < n; i++) {
    int lo = 0, hi = n;
    while (lo < hi) {
      int mid = lo + (hi - lo) / 2;
      if (keys[mid] < i)
        lo = mid + 1;
      else
        hi = mid;
    }
    out[i] = lo;
  }
}

__attribute__((noinline)) void sumRows(int *out, int **rows, int count, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int k = 0; k < count; k++)
      sum = sum / 2 + rows[k][i];
    out[i] = sum;
  }
}

int memory[3 * 50];
volatile int length = 50, two = 2;

int main(void) {
  for (int shift = 0; shift < 2; shift++) {
    rank(memory + shift, memory + 50, length);
    rank(memory + 100 - shift, memory + 50, length);
  }
  for (int shift = -1; shift <= 1; shift++)
    sumRows(memory + 50 + shift, (int *[]){memory, memory + 100}, two, length);
}
