"""Checks that every kernel, built by weft, gives the scalar program's results."""

import os
import unittest
from pathlib import Path

from benchmarks.compilers import WEFT, scalar_reference, weft_compiler
from benchmarks.measure import Experiment
from benchmarks.report import failures
from benchmarks.suite import find_kernels


class KernelsTest(unittest.TestCase):
    def test_weft_gives_the_scalar_results(self):
        cache = Path(os.environ["TEST_TMPDIR"])
        experiment = Experiment(
            scalar_reference(WEFT), [weft_compiler(WEFT, "native")], cache
        )
        results = list(experiment.run(find_kernels(), ["short", "cache"]))
        self.assertTrue(results)
        failed = failures(results)
        self.assertFalse(failed, "\n" + "\n".join(failed))


if __name__ == "__main__":
    unittest.main()
