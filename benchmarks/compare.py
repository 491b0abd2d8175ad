"""Compares weft with other compilers on the benchmark kernels."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks import chart, compilers
from benchmarks.build import host_cpu, missing_extensions
from benchmarks.compilers import CACHE, INTRINSICS_NEED, MODES, PEERS, WEFT, Compiler
from benchmarks.measure import Experiment, Result
from benchmarks.report import Report, failures
from benchmarks.suite import SIZES, Kernel, find_kernels


def _user_path(text: str) -> Path:
    """Resolves a path from where the user stands, which `bazel run` leaves."""
    path = Path(os.environ.get("BUILD_WORKING_DIRECTORY", Path.cwd()), text)
    if not path.parent.is_dir() or path.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a file in an existing folder")
    return path


def subset_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = set(filter(None, text.split(",")))
        if not names <= set(choices):
            raise argparse.ArgumentTypeError(f"choose from {','.join(choices)}")
        return [choice for choice in choices if choice in names]

    return parse


def _matching_kernels(pattern: str) -> list[Kernel]:
    try:
        kernels = find_kernels(pattern)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    if not kernels:
        raise argparse.ArgumentTypeError(f"no kernel matches {pattern!r}")
    return kernels


def add_filter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--filter",
        dest="kernels",
        metavar="REGEX",
        type=_matching_kernels,
        default="",
        help="run the kernels whose FAMILY/NAME holds a match",
    )


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="compare", description=__doc__)
    add_filter(parser)
    add = parser.add_argument
    add(
        "--sizes",
        type=subset_of(SIZES),
        default=SIZES,
        help=f"any of {','.join(SIZES)}",
    )
    add("--mode", choices=MODES, default="native", help="the target to build for")
    add(
        "--peers",
        type=subset_of(PEERS),
        default=PEERS,
        help=f"any of {','.join(PEERS)}",
    )
    add("--openblas", action="store_true", help="add OpenBLAS as a yardstick")
    add("--intrinsics", action="store_true", help="add AVX-512 code tuned by hand")
    add("--fma", action="store_true", help="build with -ffp-contract=fast")
    add("--rounds", type=int, default=5, help="samples of each build; the best counts")
    add("--sample-ms", type=float, default=2, help="the least length of a sample")
    add("--json", metavar="FILE", type=_user_path, help="also write the results here")
    add("--chart", metavar="FILE", type=_user_path, help="also draw the means as SVG")
    add(
        "--weft",
        metavar="FILE",
        type=_user_path,
        default=WEFT,
        help="the weft binary to measure",
    )
    add("--weft-flags", type=shlex.split, default=[], help="more flags for weft alone")
    options = parser.parse_args()
    if not (options.sizes and options.rounds > 0 and 0 < options.sample_ms < 1e6):
        parser.error("nothing to time: see --sizes, --rounds and --sample-ms")
    if options.chart and not options.peers:
        parser.error("--chart needs a peer to compare with")
    if options.intrinsics and (missing := missing_extensions(INTRINSICS_NEED)):
        parser.error(f"--intrinsics needs a CPU with {', '.join(missing)}")
    return options


def _choose_compilers(options: argparse.Namespace) -> list[Compiler]:
    chosen = compilers.lineup(
        options.weft, options.mode, options.weft_flags, options.peers
    )
    if options.intrinsics:
        chosen.append(compilers.intrinsics(options.weft))
    if options.fma:
        chosen = [replace(compiler, exact=False) for compiler in chosen]
    if options.openblas:
        chosen.append(compilers.openblas(options.weft))
        print(chosen[-1].identity)
    return chosen


def _compare(options: argparse.Namespace) -> list[Result]:
    chosen = _choose_compilers(options)
    experiment = Experiment(
        compilers.scalar_reference(options.weft),
        chosen,
        CACHE / "benchmarks",
        options.rounds,
        options.sample_ms / 1000,
    )
    cpu = host_cpu()["model name"]
    print(
        f"{cpu}, mode {options.mode}. A ratio above 1x means that weft is faster.",
        flush=True,
    )
    report = Report(chosen)
    results: list[Result] = []
    for result in experiment.run(options.kernels, options.sizes):
        if not results or results[-1].size != result.size:
            print(report.heading(result.size))
        print(report.row(result), flush=True)
        results.append(result)
    print(report.summary(results), flush=True)
    if options.json:
        document = {
            "cpu": cpu,
            "mode": options.mode,
            "fma": options.fma,
            **report.as_json(results),
        }
        options.json.write_text(json.dumps(document, indent=2) + "\n")
    if options.chart:
        caption = (
            f"Geometric means over {len(options.kernels)} kernels against"
            f" {', '.join(options.peers)}. {cpu}, mode {options.mode}."
        )
        options.chart.write_text(chart.draw(report.means(results), caption))
    return results


def main() -> None:
    try:
        failed = failures(_compare(_parse_options()))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare: {error}")
    if failed:
        sys.exit("\n".join(["\nFailed, and left out of the means:", *failed]))


if __name__ == "__main__":
    main()
