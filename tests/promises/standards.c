/* Each language standard gives the same kernel, and each target without a
 * backend gives none.
 * DEFINE: %{weft} = weft -O2 -pedantic-errors -fweft-force -fweft-verify \
 * DEFINE:   --dispatch=none -Rpass=weft
 * DEFINE: %{run} = %s -Xclang -verify -o %t && %t
 * RUN: %{weft} -std=c89 %{run}
 * RUN: %{weft} -std=c99 %{run}
 * RUN: %{weft} -std=c11 %{run}
 * RUN: %{weft} -std=gnu17 %{run}
 * RUN: %{weft} -std=c23 %{run}
 * RUN: %{weft} -x c++ -std=c++98 %{run}
 * RUN: %{weft} -x c++ -std=c++23 %{run}
 *
 * DEFINE: %{silent} = -c %s -o %t.o 2>&1 | count 0
 * RUN: %{weft} --target=i686-linux-gnu %{silent}
 * RUN: %{weft} --target=x86_64-linux-gnux32 %{silent}
 * RUN: %{weft} --target=riscv32-linux-gnu %{silent}
 * RUN: %{weft} --target=aarch64_be-linux-gnu %{silent}
 * RUN: %{weft} --target=arm64-apple-darwin %{silent}
 * RUN: %{weft} --target=x86_64-windows-msvc %{silent}
 * RUN: %{weft} --target=powerpc64le-linux-gnu -emit-llvm %{silent}
 */

static int square(int x) { return x * x; }

int main(int one, char **argv) {
  int i, sum = 0;
  for (i = 0; i < 100 * one; i++) /* expected-remark {{vectorized}} */
    sum += square(i);
  return sum != 328350 || i != 100;
}
