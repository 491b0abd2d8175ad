"""Builds a kernel for another architecture, and counts its instructions under QEMU."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.compilers import WEFT, Compiler
from benchmarks.suite import BENCHMARKS, Kernel

EMULATORS = Path(os.environ["WEFT_EMULATORS"]).resolve().parent
# The driver's own loops would only fill the log, so they lie below all other code.
_UNLOGGED, _TEXT = 0x1000000, 0x2000000
# QEMU 7.2 aborts with this when it meets RVV's vfcvt.rtz, a cast to an integer.
_QEMU_CRASH = "decode_save_opc: Assertion"


@dataclass(frozen=True)
class Run:
    instructions: int
    # A hash of the kernel's buffers after the call.
    results: str


def cross_flags(architecture: str) -> list[str]:
    return [f"--target={architecture}-linux-gnu", f"--sysroot={EMULATORS}"]


def count_timed(log: Iterable[bytes]) -> int:
    """Adds up the blocks that run between the timing functions.

    QEMU lists a block's instructions just before it first runs, and writes the same
    `Trace` line each time that it does.
    """
    lengths: dict[bytes, int] = {}
    listed = total = 0
    marks = []
    for line in log:
        if (length := lengths.get(line)) is not None:
            total += length
        elif line.startswith(b"0x"):
            listed += 1
        elif line.endswith((b"] weftStartTiming\n", b"] weftStopTiming\n")):
            marks.append(total)
            listed = 0
        elif line.startswith(b"Trace"):
            lengths[line] = listed
            total += listed
            listed = 0
    return marks[-1] - marks[0] if marks else 0


@dataclass(frozen=True)
class Counter:
    """Runs kernels on one QEMU CPU. Objects and counts are cached by content."""

    architecture: str
    model: str
    cache: Path

    def run(self, compiler: Compiler, kernel: Kernel) -> Run | None:
        """Returns None if QEMU itself crashes."""
        code = self._compile(
            compiler.command_for(kernel), kernel.path, compiler.identity
        )
        header = BENCHMARKS / "runner/Setup.h"
        plain = [str(WEFT), "-fno-weft", "-O1", *cross_flags(self.architecture)]
        plain += [f"-I{BENCHMARKS.parent}", f"-include{header}"]
        objects = [code] + [
            self._compile(plain, source, header.read_text())
            for source in (kernel.path, BENCHMARKS / "emulated/driver.c")
        ]

        def emulate(report: Path) -> None:
            program = report.with_name("program")
            self._link(objects, kernel, program)
            report.write_text(self._emulate(program))

        key = (self.model, [path.read_bytes() for path in objects])
        fields = self._cached(key, emulate).read_text().split()
        return Run(int(fields[0]), fields[1]) if fields else None

    def _cached(self, key: object, write: Callable[[Path], object]) -> Path:
        path = self.cache / hashlib.sha256(repr(key).encode()).hexdigest()[:24]
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
                write(Path(scratch, "output"))
                Path(scratch, "output").replace(path)
        return path

    def _compile(self, command: Sequence[str], source: Path, identity: str) -> Path:
        return self._cached(
            (identity, command, source.read_text()),
            lambda path: subprocess.check_call([*command, "-c", source, "-o", path]),
        )

    def _link(self, objects: Sequence[Path], kernel: Kernel, program: Path) -> None:
        subprocess.check_call(
            [
                WEFT,
                *cross_flags(self.architecture),
                *objects,
                *("-lm", "-static", "-o", str(program)),
                # The set-up's object defines the kernel too, and the first one wins.
                "-Wl,--allow-multiple-definition",
                f"-Wl,--defsym=weftKernel={kernel.name}",
                f"-Wl,--section-start=.unlogged={_UNLOGGED:#x},-Ttext={_TEXT:#x}",
            ]
        )

    def _emulate(self, program: Path) -> str:
        qemu = EMULATORS / f"usr/bin/qemu-{self.architecture}-static"
        log = ["-d", "in_asm,exec,nochain", "-dfilter", f"{_TEXT:#x}+{_TEXT:#x}"]
        command = [str(qemu), "-cpu", self.model, *log, "-D", "/dev/stdout"]
        with subprocess.Popen(
            [*command, str(program)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=program.parent,
        ) as process:
            assert process.stdout and process.stderr
            instructions = count_timed(process.stdout)
            results = process.stderr.read().decode()
        if _QEMU_CRASH in results:
            return ""
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return f"{instructions} {results}"
