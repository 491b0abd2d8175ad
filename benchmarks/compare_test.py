"""Checks that the comparison notices bad builds, and computes its ratios rightly."""

import os
import unittest
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from benchmarks import chart
from benchmarks.build import build
from benchmarks.compilers import WEFT, Compiler, scalar_reference
from benchmarks.measure import Experiment, Result
from benchmarks.report import Report
from benchmarks.suite import find_kernels

CACHE = Path(os.environ["TEST_TMPDIR"])
SCALAR = scalar_reference(WEFT)
SAXPY, GELU = find_kernels("/saxpy$") + find_kernels("/gelu$")


def edited(name, old, new):
    """A compiler that gets the kernel wrong by replacing a piece of its text."""
    return replace(
        SCALAR, name=name, source=lambda k: k.path.read_text().replace(old, new, 1)
    )


def measure(kernel, *compilers):
    experiment = Experiment(SCALAR, compilers, CACHE, rounds=1, sample_seconds=1e-5)
    (result,) = experiment.run([kernel], ["short"])
    return result


class MeasureTest(unittest.TestCase):
    def test_bad_builds_are_named_and_the_rest_are_timed(self):
        result = measure(
            SAXPY,
            edited("invalid", "+=", "+= +*"),
            edited("crash", "y[i] +=", "*(volatile float *)0 ="),
            edited("rounding", "a * x[i]", "a * x[i] * 1.0000002f"),
            edited("overrun", "y[i] +=", "y[n] = 0, y[i] +="),
            replace(SCALAR, name="good"),
        )
        self.assertIn("did not compile", result.errors["invalid"])
        self.assertIn("crashed", result.errors["crash"])
        self.assertIn("wrong result in buffer 1: element", result.errors["rounding"])
        self.assertIn("past its end", result.errors["overrun"])
        self.assertEqual(list(result.nanoseconds), ["good"])

    def test_fast_math_kernels_may_differ_only_by_rounding(self):
        result = measure(
            GELU,
            edited("close", "0.5f", "0.500001f"),
            edited("far", "0.5f", "0.501f"),
            edited("nan", "0.5f", "NAN"),
        )
        self.assertEqual(list(result.errors), ["far", "nan"])
        self.assertEqual(list(result.nanoseconds), ["close"])

    def test_a_build_is_reused_until_its_compiler_flags_or_source_change(self):
        library = build(SCALAR, SAXPY, CACHE)
        inode = library.stat().st_ino
        self.assertEqual(build(SCALAR, SAXPY, CACHE).stat().st_ino, inode)
        for changed in (
            replace(SCALAR, identity="newer"),
            replace(SCALAR, command=(*SCALAR.command, "-O2")),
            edited("scalar", "+=", "-="),
        ):
            self.assertNotEqual(build(changed, SAXPY, CACHE), library)


class ReportTest(unittest.TestCase):
    def test_means_are_over_ratios_to_the_fastest_peer(self):
        groups = {"weft": "weft", "a": "peer", "b": "peer"}
        report = Report(
            [Compiler(name, group, (), "") for name, group in groups.items()]
        )
        means = report.means(
            [
                Result(SAXPY, "cache", {"weft": 1, "a": 2, "b": 5}),
                Result(GELU, "cache", {"weft": 1, "a": 9, "b": 8}),
                Result(GELU, "cache", {"a": 1, "b": 1}, {"weft": "crashed"}),
            ]
        )["cache"]
        for family, mean in {"streaming": 2, "libm": 8, "all": 4}.items():
            self.assertAlmostEqual(means[family]["peer"], mean)


class ChartTest(unittest.TestCase):
    def test_bars_run_from_par_on_a_logarithmic_scale(self):
        ratios = {"slow": 0.5, "fast": 2, "all": 8}
        means = {family: {"peer": ratio} for family, ratio in ratios.items()}
        svg = ElementTree.fromstring(
            chart.draw({"cache": means | {"failed": {}}}, "<a & b>")
        )
        par = float(svg.find("{*}line[@class='par']").get("x1"))
        _legend, slow, fast, total = (
            (float(bar.get("x")) - par, float(bar.get("width")))
            for bar in svg.findall("{*}rect[@class='cache']")
        )
        unit = fast[1]
        self.assertEqual([slow, fast, total], [(-unit, unit), (0, unit), (0, 3 * unit)])
        self.assertIn("<a & b>", svg.itertext())


if __name__ == "__main__":
    unittest.main()
