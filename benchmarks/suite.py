"""Finds the kernels' source files."""

import re
from dataclasses import dataclass
from pathlib import Path

BENCHMARKS = Path(__file__).absolute().parent
SIZES = ("short", "cache", "memory")


@dataclass(frozen=True)
class Kernel:
    """The file kernels/FAMILY/NAME.c, which defines the function NAME."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def family(self) -> str:
        return self.path.parent.name

    @property
    def fast_math(self) -> bool:
        return self.family == "libm"

    def __str__(self) -> str:
        return f"{self.family}/{self.name}"


def find_kernels(pattern: str | re.Pattern[str] = "") -> list[Kernel]:
    """Returns the kernels in whose FAMILY/NAME the pattern is found."""
    kernels = map(Kernel, sorted(BENCHMARKS.glob("kernels/*/*.c")))
    return [kernel for kernel in kernels if re.search(pattern, str(kernel))]
