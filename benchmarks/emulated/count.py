"""Counts the instructions that each kernel executes on Arm and RISC-V, under QEMU."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean

from benchmarks.compare import add_filter, subset_of
from benchmarks.compilers import CACHE, WEFT, Compiler, conda_peers, weft_compiler
from benchmarks.emulated.counter import Counter, Run, cross_flags
from benchmarks.suite import Kernel


@dataclass(frozen=True)
class Cpu:
    architecture: str
    model: str
    march: str
    # The flag that fixes the length of scalable vectors at this CPU's.
    fixed_length: str | None = None


def _sve(bits: int) -> Cpu:
    model = f"max,sve-default-vector-length={bits // 8}"
    return Cpu("aarch64", model, "armv8-a+sve2", f"-msve-vector-bits={bits}")


def _rvv(bits: int) -> Cpu:
    model = f"rv64,v=true,vext_spec=v1.0,vlen={bits}"
    return Cpu("riscv64", model, "rv64gcv", f"-mrvv-vector-bits={bits}")


CPUS = {
    "neon": Cpu("aarch64", "cortex-a72", "armv8-a"),
    **{f"sve{bits}": _sve(bits) for bits in (128, 256, 512)},
    **{f"rvv{bits}": _rvv(bits) for bits in (128, 256, 512)},
}


def weft_builds(cpu: Cpu) -> list[Compiler]:
    """weft's code for any vector length, then for this CPU's alone."""
    flags = [*cross_flags(cpu.architecture), f"-march={cpu.march}"]
    weft = weft_compiler(WEFT, "portable", flags)
    if not cpu.fixed_length:
        return [weft]
    return [
        weft,
        replace(weft, name="fixed", command=(*weft.command, cpu.fixed_length)),
    ]


def _clang(cpu: Cpu) -> Compiler:
    clang = str(conda_peers() / "bin/clang")
    flags = [*cross_flags(cpu.architecture), f"-march={cpu.march}", "-O3"]
    version = subprocess.check_output([clang, "--version"], text=True)
    return Compiler("clang23", "peer", (clang, "--no-default-config", *flags), version)


def _row(title: str, cells: Sequence[str]) -> None:
    print(f"{title:34}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def _ratio(weft: Run | None, other: Run | None) -> float | None:
    return weft.instructions / other.instructions if weft and other else None


def _table(name: str, kernels: Sequence[Kernel]) -> list[str]:
    """Prints one CPU's counts, and returns the kernels whose builds disagree."""
    cpu = CPUS[name]
    counter = Counter(cpu.architecture, cpu.model, CACHE / "benchmarks/emulated")
    builds = [*weft_builds(cpu), _clang(cpu)]
    names = [build.name for build in builds]
    _row(name, names + [f"weft/{other}" for other in names[1:]])
    rows, wrong = [], []
    for kernel in kernels:
        runs = [counter.run(build, kernel) for build in builds]
        if not kernel.fast_math and len({run.results for run in runs if run}) > 1:
            wrong.append(f"{kernel} on {name}")
        rows.append([_ratio(runs[0], other) for other in runs[1:]])
        counts = [str(run.instructions) if run else "QEMU crash" for run in runs]
        _row(str(kernel), counts + [f"{r:.2f}" if r else "" for r in rows[-1]])
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    means = [f"{geometric_mean(ratios):.2f}" if ratios else "" for ratios in columns]
    _row("geometric mean", [""] * len(builds) + means)
    print()
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(prog="count", description=__doc__)
    add_filter(parser)
    parser.add_argument(
        "--cpus",
        type=subset_of(list(CPUS)),
        default="neon,sve256,rvv256",
        help=f"any of {','.join(CPUS)}",
    )
    options = parser.parse_args()
    try:
        wrong = [case for cpu in options.cpus for case in _table(cpu, options.kernels)]
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"count: {error}")
    if wrong:
        sys.exit("\n".join(["The builds give different results:", *wrong]))


if __name__ == "__main__":
    main()
