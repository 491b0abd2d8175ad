"""Checks that a C program prints the same with weft's kernels as without."""

import argparse
import os
import re
import shlex
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path

from tests.execution.harness import matrix

SUPPORT = Path("tests/execution/harness/support.c")
TIMEOUT_SECONDS = 120
# QEMU 7.2 aborts with this when it meets RVV's vfcvt.rtz, a cast to an integer.
QEMU_CRASH = "decode_save_opc: Assertion"


class Failure(Exception):
    """A way in which the program under test went wrong."""


def execute(
    command: list[str], environment: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        command,
        env=os.environ | (environment or {}),
        capture_output=True,
        text=True,
        errors="replace",
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    if result.returncode != 0:
        raise Failure(
            f"{shlex.join(command)}\nended with {result.returncode}\n{result.stderr}"
        )
    return result


def check_output(expected: str, actual: str) -> None:
    pairs = zip_longest(expected.splitlines(), actual.splitlines())
    wrong = [(want, got) for want, got in pairs if want != got]
    if wrong:
        want, got = wrong[0]
        raise Failure(
            f"{len(wrong)} lines differ, first:\n  expected: {want}\n  actual:   {got}"
        )


def check_remarks(source: Path, remarks: str) -> None:
    """Holds each `// vectorized` and `// not vectorized` mark to the remarks."""
    pattern = rf"^{re.escape(str(source))}:(\d+):\d+: remark: vectorized loop"
    vectorized = {int(line) for line in re.findall(pattern, remarks, re.MULTILINE)}
    problems = []
    for number, line in enumerate(source.read_text().splitlines(), start=1):
        mark = re.search(r"\S.*// (not )?vectorized$", line)
        if mark and bool(mark[1]) == (number in vectorized):
            problems.append(f"{source}:{number}: should be {mark[1] or ''}vectorized")
            problems += [r for r in remarks.splitlines() if f"{source}:{number}:" in r]
    if problems:
        raise Failure("\n".join(problems))


class Program:
    """Builds and runs one test program."""

    def __init__(self, source: Path, weft: Path, emulators: Path | None) -> None:
        self.source = source
        self.weft = weft
        self.emulators = emulators
        self.folder = Path(os.environ["TEST_TMPDIR"])
        self.references: dict[tuple[str, bool], str] = {}
        own_flags = re.findall(r"^// flags: (.*)", source.read_text(), re.MULTILINE)
        self.flags = shlex.split(" ".join(own_flags))

    def compiler(self, architecture: str) -> list[str]:
        command = [str(self.weft), "-I."]
        if architecture != "x86_64":
            command += [
                f"--target={architecture}-linux-gnu",
                f"--sysroot={self.emulators}",
            ]
        return command

    def support(self, architecture: str) -> Path:
        path = self.folder / f"support-{architecture}.o"
        if not path.exists():
            flags = ["-fno-weft", "-O2", matrix.EXACT, "-c", "-o", str(path)]
            execute([*self.compiler(architecture), *flags, str(SUPPORT)])
        return path

    def build(self, architecture: str, flags: list[str]) -> str:
        """Replaces the executable, and returns the compiler's messages."""
        inputs = [str(self.source), str(self.support(architecture)), "-lm"]
        link = ["-o", str(self.folder / "program")]
        if architecture != "x86_64":
            link.append("-static")
        command = [*self.compiler(architecture), *flags, *self.flags, *inputs, *link]
        return execute(command).stderr

    def run(self, cpu: matrix.Cpu) -> str:
        command = [str(self.folder / "program")]
        if cpu.model:
            qemu = f"{self.emulators}/usr/bin/qemu-{cpu.architecture}-static"
            command = [qemu, "-cpu", cpu.model, *command]
        result = execute(command, cpu.environment)
        if result.stderr:
            raise Failure(f"the program wrote to standard error:\n{result.stderr}")
        return result.stdout

    def reference(self, architecture: str, exact: bool) -> str:
        """The unoptimized program's output, which depends on the ABI and libm."""
        if (architecture, exact) not in self.references:
            self.build(architecture, ["-fno-weft", "-O0", *[matrix.EXACT] * exact])
            output = self.run(matrix.BASELINES[architecture])
            if not output:
                raise Failure("the program prints nothing, so nothing is tested")
            recorded = self.source.with_suffix(".expected")
            if exact and recorded.exists():
                check_output(recorded.read_text(), output)
            self.references[architecture, exact] = output
        return self.references[architecture, exact]

    def check(self, build: matrix.Build) -> None:
        architecture = build.cpus[0].architecture
        expected = self.reference(architecture, matrix.EXACT in build.flags)
        remark_flags = ["-Rpass=weft", "-Rpass-missed=weft"] * build.checks_remarks
        remarks = self.build(architecture, [*build.flags, *remark_flags])
        for cpu in build.cpus:
            try:
                check_output(expected, self.run(cpu))
            except Failure as failure:
                if QEMU_CRASH not in str(failure):
                    raise Failure(f"on {cpu}: {failure}") from None
                print(f"SKIPPED: QEMU itself crashes on {cpu}", flush=True)
        if build.checks_remarks:
            check_remarks(self.source, remarks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["native", "emulated", "long"])
    parser.add_argument("source", type=Path)
    parser.add_argument("weft", type=Path)
    parser.add_argument("emulators", type=Path, nargs="?", help="a file in their root")
    args = parser.parse_args()

    emulators = args.emulators and args.emulators.resolve().parent
    program = Program(args.source, args.weft, emulators)
    builds = {
        "native": matrix.native(),
        "emulated": matrix.emulated_sample(args.source.stem),
        "long": matrix.everything_else(),
    }[args.suite]
    failed = False
    for build in builds:
        title = shlex.join([build.cpus[0].architecture, *build.flags])
        try:
            program.check(build)
            print(f"ok: {title}", flush=True)
        except Failure as failure:
            print(f"FAILED: {title}\n{failure}\n", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
