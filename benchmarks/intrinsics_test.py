"""Checks that the intrinsics yardsticks give the scalar program's results."""

import os
import unittest
from pathlib import Path

from benchmarks.build import missing_extensions
from benchmarks.compilers import (
    INTRINSICS,
    INTRINSICS_NEED,
    WEFT,
    intrinsics,
    scalar_reference,
)
from benchmarks.measure import Experiment
from benchmarks.report import failures
from benchmarks.suite import find_kernels

# Around the lengths of vectors, tiles and blocks.
LENGTHS = [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 48, 63, 64, 65, 127, 129, 201, 333, 531]


@unittest.skipIf(missing_extensions(INTRINSICS_NEED), "the CPU cannot run them")
class IntrinsicsTest(unittest.TestCase):
    def test_each_gives_the_scalar_results(self):
        names = [path.stem for path in INTRINSICS.glob("*.c")]
        kernels = [kernel for kernel in find_kernels() if kernel.name in names]
        self.assertTrue(kernels)
        self.assertCountEqual([kernel.name for kernel in kernels], names)
        cache = Path(os.environ["TEST_TMPDIR"])
        experiment = Experiment(scalar_reference(WEFT), [intrinsics(WEFT)], cache)
        failed = failures(experiment.run(kernels, [*map(str, LENGTHS), "cache"]))
        self.assertFalse(failed, "\n" + "\n".join(failed))


if __name__ == "__main__":
    unittest.main()
