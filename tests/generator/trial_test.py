"""Tests that a wrong compiler is noticed, and that its fault is shrunk."""

import os
import sys
import unittest
from pathlib import Path

from tests.execution.harness.matrix import HOST, Build
from tests.generator.kernel import Kernel
from tests.generator.shrink import shrink
from tests.generator.syntax import Code, block, expression, statement
from tests.generator.trial import Bench


def faults_of(body):
    """The kernel under test, but not its reference, has `OFF` set to 1."""
    kernel = Kernel(0, "mixed")
    kernel.body = Code(["#ifndef OFF\n#define OFF 0\n#endif\n", body])
    bench = Bench(Path(sys.argv[1]), None, Path(os.environ["TEST_TMPDIR"]))
    return bench.check([kernel], Build(["-O2", "-DOFF=1"], [HOST])).faults


class TrialTest(unittest.TestCase):
    def test_a_right_kernel_passes(self):
        self.assertEqual(faults_of("for (int i = 0; i < n; i++) a[i] = i;"), {})

    def test_a_wrong_element(self):
        self.assertIn("a[7] differs", faults_of("a[7] = OFF;")[0])

    def test_a_wrong_result(self):
        self.assertIn("result 0 differs", faults_of("RESULT(p + OFF);")[0])

    def test_a_read_past_the_data(self):
        body = "((volatile char *)a)[0]; ((volatile char *)a)[8 * OFF];"
        self.assertIn("Segmentation fault", faults_of(body)[0])

    def test_a_compiler_that_fails(self):
        self.assertIn("while compiling", faults_of("int none[1 - 2 * OFF];")[0])

    def test_undefined_rounds_are_discarded(self):
        self.assertEqual(faults_of("a[0] = OFF; return 1 / (s - s);"), {})


class ShrinkTest(unittest.TestCase):
    def test_only_what_fails_is_left(self):
        wrong = statement("a = @;", expression("(@ + @)", "b", expression("bug")))
        code = Code([statement("c++;"), block("if (@) {@}", "d", wrong)])
        shrink(code, lambda: "bug" in str(code))
        self.assertEqual(str(code), "a = bug;\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
