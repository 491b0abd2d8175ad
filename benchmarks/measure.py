"""Has the runner check and time the builds of each kernel."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.build import BuildError, build
from benchmarks.compilers import Compiler
from benchmarks.suite import BENCHMARKS, Kernel

_RUNNER = BENCHMARKS / "runner/runner"


@dataclass
class Result:
    """One kernel at one size. Both tables are keyed by the compiler's name."""

    kernel: Kernel
    size: str
    nanoseconds: dict[str, float] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Experiment:
    """What to compare and how. With no rounds, it checks and does not time."""

    reference: Compiler
    compilers: Sequence[Compiler]
    cache: Path
    rounds: int = 0
    sample_seconds: float = 0.002

    def run(self, kernels: Sequence[Kernel], sizes: Sequence[str]) -> Iterator[Result]:
        # All compiling ends before any timing begins.
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            builds = list(pool.map(self._build, kernels))
        for size in sizes:
            for kernel, built in zip(kernels, builds, strict=True):
                yield self._measure(kernel, size, built)

    def _build(self, kernel: Kernel) -> dict[Compiler, Path | BuildError]:
        return {
            compiler: build(compiler, kernel, self.cache)
            for compiler in (self.reference, *self.compilers)
            if compiler.source(kernel) is not None
        }

    def _measure(
        self, kernel: Kernel, size: str, builds: dict[Compiler, Path | BuildError]
    ) -> Result:
        result = Result(kernel, size)
        libraries = {}
        for compiler, outcome in builds.items():
            if isinstance(outcome, BuildError):
                result.errors[compiler.name] = outcome.message
            else:
                libraries[compiler] = outcome
        if reference := libraries.pop(self.reference, None):
            self._call_runner(result, reference, libraries)
        return result

    def _call_runner(
        self, result: Result, reference: Path, libraries: dict[Compiler, Path]
    ) -> None:
        compilers = list(libraries)
        tolerant = [
            str(index)
            for index, compiler in enumerate(compilers)
            if result.kernel.fast_math or not compiler.exact
        ]
        run = subprocess.run(
            [
                _RUNNER,
                f"--kernel={result.kernel.name}",
                f"--size={result.size}",
                f"--tolerant={','.join(tolerant)}",
                f"--rounds={self.rounds}",
                f"--sample_seconds={self.sample_seconds}",
                reference,
                *libraries.values(),
            ],
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode != 0:
            result.errors["runner"] = (
                f"failed (status {run.returncode})\n{run.stderr}".strip()
            )
            return
        for line in run.stdout.splitlines():
            index, kind, value = line.split(" ", 2)
            name = compilers[int(index)].name
            if kind == "error":
                result.errors[name] = value
            else:
                sample = float(value)
                result.nanoseconds[name] = min(
                    sample, result.nanoseconds.get(name, sample)
                )
