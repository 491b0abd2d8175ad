"""The release's runtimes and tools."""

import re
import shutil
import unittest

from tests.release.support import HELLO, MANUAL, TOOLS, TREE, ReleaseTest, blocks


class TreeTest(ReleaseTest):
    def test_the_manual_has_no_other_commands(self):
        self.assertEqual(
            list(blocks("installing.md")),
            ["From the archive", "Sanitizers and profiles"],
        )

    def test_sanitizers_and_profiles_as_documented(self):
        shutil.copy(MANUAL / "examples/blobs.c", self.folder)
        output = self.shell(*blocks("installing.md")["Sanitizers and profiles"])
        self.assertNotRegex(output, "warning|error")
        self.shell("cmp <(./tuned 2) <(./checked 2)")
        self.assertIn(
            "sum_field",
            self.shell("llvm-profdata show --all-functions blobs.profdata"),
        )
        self.assertEqual(self.dynamic("checked", "R.*PATH"), [])

    def test_a_sanitizer_names_the_line(self):
        self.write("bad.c", "int a[4];\nint main(int n, char **) { return a[n + 3]; }")
        output = self.shell("weft -w -g -fsanitize=address bad.c; ./a.out", fails=True)
        self.assertRegex(output, r"(?s)global-buffer-overflow.* in main \S*bad.c:2")

    def test_coverage(self):
        self.write("hello.c", HELLO)
        output = self.shell("""
            weft -fprofile-instr-generate -fcoverage-mapping hello.c
            ./a.out
            llvm-profdata merge default.profraw -o counts
            llvm-cov show a.out -instr-profile counts
        """)
        self.assertRegex(output, r"2\| +1\|int main")

    def test_openmp_gets_a_run_path_to_libomp_alone(self):
        self.write(
            "team.c",
            """#include <omp.h>
            int main(void) {
              int sum = 0;
            #pragma omp parallel num_threads(3) reduction(+ : sum)
              sum += omp_get_thread_num() + 1;
              return sum != 6;
            }""",
        )
        script = "weft -fopenmp -c team.c; weft -fopenmp team.o; ./a.out"
        self.assertEqual(self.shell(script), "")
        self.assertEqual(self.dynamic("a.out", "R.*PATH"), [f"{TREE}/lib/weft/openmp"])
        self.assertEqual(self.shell('ls "$1/lib/weft/openmp"', TREE), "libomp.so\n")

    def test_cxx_uses_the_system_library(self):
        self.write("a.cpp", '#include <iostream>\nint main() { std::cout << "hi"; }')
        self.assertEqual(self.shell("weft++ a.cpp; llvm-strip a.out; ./a.out"), "hi")
        self.assertNotIn(f"{TREE}/lib/weft", self.shell("weft++ -### a.cpp"))

    def test_the_runtime_serves_weft_and_other_compilers(self):
        self.write(
            "cpu.c",
            "#include <stdio.h>\n#include <weft_cpu.h>\n"
            "int main(void) { puts(weft_cpu_variant()); }",
        )
        self.env["WEFT_CPU"] = "x86-64"
        script = """
            weft cpu.c; ./a.out
            gcc -I"$1/include" cpu.c -L"$1/lib" -lweft_runtime; ./a.out
        """
        self.assertEqual(self.shell(script, TREE), "x86-64\nx86-64\n")

    def test_ignores_libraries_of_the_environment(self):
        self.write("libisl.so.23", "not a library")
        self.assertIn("weft", self.shell("LD_LIBRARY_PATH=. weft --version"))

    def test_needs_no_glibc_after_2_28(self):
        files = [TREE / "bin/weft", *TREE.glob("lib/weft/[blo]*/*")]
        files += TREE.glob("lib/clang/*/lib/linux/*.so")
        needs = self.shell('"$@"', TOOLS / "llvm-readelf", "--version-info", *files)
        self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", needs))), 28)

    def test_every_shared_library_has_its_licence(self):
        licences = {
            "LLVM": "llvm",
            "absl": "abseil",
            "gcc": "gcc-runtime",
            "isl": "isl",
            "omp": "openmp",
            "stdc++": "gcc-runtime",
            "z": "zlib",
            "zstd": "zstd",
        }
        names = {re.split("[._]", p.name)[0][3:] for p in TREE.glob("lib/weft/*/*.so*")}
        self.assertEqual(names, set(licences))
        for licence in licences.values():
            self.assertIn("opyright", (MANUAL / f"licenses/{licence}.txt").read_text())


if __name__ == "__main__":
    unittest.main()
