"""Checks the counts against code of a known length, and against each other."""

import os
import unittest
from dataclasses import replace
from pathlib import Path

from benchmarks.emulated.count import CPUS, weft_builds
from benchmarks.emulated.counter import Counter
from benchmarks.suite import Kernel, find_kernels

FOLDER = Path(os.environ["TEST_TMPDIR"])
PADDED = """
void padded(int n) {
  for (int i = 0; i < n; i++)
    __asm__ volatile(".rept %d\\n nop\\n .endr");
}
#ifdef SETUP
SETUP(padded, 100, 100, 100) { padded(n); REPEAT padded(n); padded(n); }
#endif
"""


def runs(cpu, kernel, *flags):
    counter = Counter(cpu.architecture, cpu.model, FOLDER)
    return [
        counter.run(replace(build, command=(*build.command, *flags)), kernel)
        for build in weft_builds(cpu)
    ]


class CountTest(unittest.TestCase):
    def test_counts_each_instruction_of_the_timed_call(self):
        kernel = Kernel(FOLDER / "padded.c")
        for name in ["neon", "rvv128"]:
            counts = []
            for nops in [1, 8]:
                kernel.path.write_text(PADDED % nops)
                counts.append(runs(CPUS[name], kernel, "-O1")[0].instructions)
            self.assertEqual(counts[1] - counts[0], 700)

    def test_scalable_code_uses_the_whole_register(self):
        for kernel in find_kernels("saxpy|mix_audio|keep_above"):
            for family in ["sve", "rvv"]:
                with self.subTest(f"{kernel} on {family}"):
                    short, _ = runs(CPUS[family + "128"], kernel)
                    long, fixed = runs(CPUS[family + "512"], kernel)
                    self.assertLess(long.instructions, short.instructions / 3)
                    self.assertEqual(long.results, short.results)
                    self.assertEqual(fixed.results, short.results)


if __name__ == "__main__":
    unittest.main()
