"""Tests that the runner notices wrong output and wrong remarks."""

import os
import unittest
from pathlib import Path

from tests.execution.harness.runner import Failure, check_output, check_remarks


class OutputTest(unittest.TestCase):
    def test_names_the_first_line_that_differs(self):
        with self.assertRaisesRegex(Failure, r"expected: b\n  actual:   x"):
            check_output("a\nb\nc\n", "a\nx\ny\n")

    def test_short_output_fails(self):
        with self.assertRaisesRegex(Failure, "expected: b"):
            check_output("a\nb\n", "a\n")


class RemarksTest(unittest.TestCase):
    def check(self, *vectorized_lines):
        source = Path(os.environ["TEST_TMPDIR"], "a.c")
        source.write_text("for (;;) // vectorized\nfor (;;) // not vectorized\nfor")
        remarks = [f"{source}:{n}:1: remark: vectorized loop" for n in vectorized_lines]
        check_remarks(source, "\n".join(remarks))

    def test_a_marked_loop_needs_its_own_remark(self):
        self.check(1, 3)
        with self.assertRaisesRegex(Failure, "a.c:1: should be vectorized"):
            self.check(3, 11)

    def test_a_loop_marked_not_vectorized_must_have_none(self):
        with self.assertRaisesRegex(Failure, "a.c:2: should be not vectorized"):
            self.check(1, 2)


if __name__ == "__main__":
    unittest.main()
