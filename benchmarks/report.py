"""Turns results into ratios, tables and JSON."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import geometric_mean

from benchmarks.compilers import Compiler
from benchmarks.measure import Result

Ratios = dict[str, float]


def _duration(nanoseconds: float) -> str:
    for unit, scale in (("s", 1e9), ("ms", 1e6), ("us", 1e3)):
        if nanoseconds >= 0.9995 * scale:
            return f"{nanoseconds / scale:.3g} {unit}"
    return f"{nanoseconds:.3g} ns"


def _means(rows: Iterable[Ratios]) -> Ratios:
    by_group = defaultdict(list)
    for ratios in rows:
        for group, ratio in ratios.items():
            by_group[group].append(ratio)
    return {group: geometric_mean(ratios) for group, ratios in by_group.items()}


class Report:
    """Compares the first compiler with the fastest of each group of the others."""

    def __init__(self, compilers: Sequence[Compiler]) -> None:
        self._subject, *self._others = compilers
        self._names = [compiler.name for compiler in compilers]
        self._groups = list(dict.fromkeys(other.group for other in self._others))

    def ratios(self, result: Result) -> Ratios:
        """How many times as fast the first compiler is, where both have a time."""
        times = result.nanoseconds
        if self._subject.name not in times:
            return {}
        by_group = defaultdict(list)
        for other in self._others:
            if other.name in times:
                by_group[other.group].append(times[other.name])
        return {
            group: min(rivals) / times[self._subject.name]
            for group, rivals in by_group.items()
        }

    def means(self, results: Sequence[Result]) -> dict[str, dict[str, Ratios]]:
        """Geometric means by size, then by family, with the family "all" last."""
        table: dict[str, dict[str, list[Ratios]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for result in results:
            table[result.size][result.kernel.family].append(self.ratios(result))
        for result in results:
            table[result.size]["all"].append(self.ratios(result))
        return {
            size: {family: _means(rows) for family, rows in families.items()}
            for size, families in table.items()
        }

    def heading(self, size: str) -> str:
        return "\n" + self._line(size, self._ratio_headings() + self._names)

    def row(self, result: Result) -> str:
        times = [
            _duration(result.nanoseconds[name])
            if name in result.nanoseconds
            else "FAILED"
            if name in result.errors
            else "-"
            for name in self._names
        ]
        return self._line(
            str(result.kernel), self._ratio_cells(self.ratios(result)) + times
        )

    def summary(self, results: Sequence[Result]) -> str:
        lines = []
        for size, families in self.means(results).items():
            lines += [
                "",
                self._line(f"{size}: geometric means", self._ratio_headings()),
            ]
            lines += [
                self._line(family, self._ratio_cells(ratios))
                for family, ratios in families.items()
            ]
        return "\n".join(lines)

    def as_json(self, results: Sequence[Result]) -> dict[str, object]:
        return {
            "results": [
                {
                    "family": result.kernel.family,
                    "kernel": result.kernel.name,
                    "size": result.size,
                    "nanoseconds": result.nanoseconds,
                    "ratios": self.ratios(result),
                    "errors": result.errors,
                }
                for result in results
            ],
            "means": self.means(results),
        }

    def _ratio_headings(self) -> list[str]:
        return [f"vs {group}" for group in self._groups]

    def _ratio_cells(self, ratios: Ratios) -> list[str]:
        return [
            f"{ratios[group]:.2f}x" if group in ratios else "-"
            for group in self._groups
        ]

    @staticmethod
    def _line(label: str, cells: Sequence[str]) -> str:
        return f"{label:32}" + "".join(f"{cell:>14}" for cell in cells)


def failures(results: Iterable[Result]) -> list[str]:
    return [
        f"{result.kernel} ({result.size}): {name}: {message}"
        for result in results
        for name, message in result.errors.items()
    ]
