"""Builds generated kernels with and without weft, and compares them."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tests.execution.harness.matrix import EXACT, Build, Cpu
from tests.execution.harness.runner import QEMU_CRASH, SUPPORT, Failure, execute
from tests.generator.kernel import Kernel, program

DRIVER = Path("tests/generator/driver.c")
# At the soft limit, weft says which loop it hangs on.
CPU_LIMIT = "--cpu=30:35"
UNDEFINED = (
    "signed-integer-overflow,shift,integer-divide-by-zero,float-cast-overflow,"
    "array-bounds,vla-bound,pointer-overflow,builtin"
)
REFERENCE = [
    *["-O0", "-fno-weft", EXACT, "-DCASES=references", "-DREFERENCE"],
    *[f"-fsanitize={UNDEFINED}", f"-fsanitize-trap={UNDEFINED}"],
    "-fsanitize-coverage=func,trace-loads,trace-stores",
]
SUBJECT = ["-fweft-verify", "-Rpass=weft", "-DCASES=subjects"]
# Flags that change what a program means, so that the reference needs them too.
DIALECTS = ["-fwrapv", "-fno-strict-aliasing", "-fno-math-errno"]


class InvalidProgram(Exception):
    """Clang itself refuses the source."""


@dataclass
class Verdict:
    """What became of some kernels, by their seeds."""

    faults: dict[int, str] = field(default_factory=dict)
    vectorized: set[int] = field(default_factory=set)
    # Those with a round free of undefined behaviour.
    compared: set[int] = field(default_factory=set)
    # How many loops had each thing done to them, in the remarks' words.
    steps: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Verdict") -> "Verdict":
        return Verdict(
            self.faults | other.faults,
            self.vectorized | other.vectorized,
            self.compared | other.compared,
            self.steps + other.steps,
        )


def steps_in(remarks: str) -> Counter[str]:
    plans = ", ".join(re.findall(r"vectorized loop \((.*?); ", remarks))
    return Counter(filter(None, re.sub(r"\d+", "N", plans).split(", ")))


def seeds_at(pattern: str, messages: str, source: str) -> set[int]:
    """The kernels that hold the places of which `messages` says `pattern`."""
    lines = source.splitlines()
    return {
        int(re.findall(r"long kernel(\d+)", "".join(lines[: int(line)]))[-1])
        for line in re.findall(rf"\.c:(\d+):\d+: {pattern}", messages)
    }


def summary(failure: str) -> str:
    """A failed command's status and errors, and weft's part of its stack."""
    lines = re.findall(r"ended with .*|error: .*|timed out.*", failure)
    frames = re.findall(r"#\d+ 0x\w+ weft::(?:\(anon.*?\)::)?([\w:]+)", failure)
    return "; ".join(["while compiling", *lines[:2], *frames[:4]])


class Bench:
    """A folder in which kernels are built and run."""

    def __init__(self, weft: Path, emulators: Path | None, folder: Path) -> None:
        self.weft, self.emulators, self.folder = weft, emulators, folder

    def compiler(self, architecture: str) -> list[str]:
        command = ["prlimit", CPU_LIMIT, str(self.weft), "-I.", "-w"]
        command.append(f"-fcrash-diagnostics-dir={self.folder}")
        if architecture != "x86_64":
            command += [f"--target={architecture}-linux-gnu", "-static"]
            command += [f"--sysroot={self.emulators}"]
        return command

    def compile(
        self, architecture: str, source: Path, name: str, flags: list[str]
    ) -> str:
        output = ["-c", "-o", str(self.folder / name)]
        return execute(
            [*self.compiler(architecture), *flags, str(source), *output]
        ).stderr

    def link(self, architecture: str) -> None:
        objects = ["reference.o", "subject.o"]
        for source in [DRIVER, SUPPORT]:
            objects.append(f"{source.stem}-{architecture}.o")
            if not (self.folder / objects[-1]).exists():
                self.compile(architecture, source, objects[-1], ["-O1", "-fno-weft"])
        paths = [str(self.folder / name) for name in objects]
        output = ["-lm", "-o", str(self.folder / "program")]
        execute([*self.compiler(architecture), *paths, *output])

    def run(self, cpu: Cpu, verdict: Verdict) -> None:
        command = [str(self.folder / "program")]
        if cpu.model:
            qemu = f"{self.emulators}/usr/bin/qemu-{cpu.architecture}-static"
            command = [qemu, "-cpu", cpu.model, *command]
        result = execute(command, cpu.environment)
        for seed, outcome in re.findall(r"^(\d+) (.*)", result.stdout, re.MULTILINE):
            if outcome == "died" and QEMU_CRASH in result.stderr + result.stdout:
                continue
            if not outcome.startswith("ok "):
                where = cpu.model or cpu.environment.get("WEFT_CPU", "this CPU")
                verdict.faults.setdefault(int(seed), f"on {where}, {outcome}")
            elif outcome != "ok 0":
                verdict.compared.add(int(seed))

    def judge(self, kernels: list[Kernel], build: Build) -> Verdict:
        """Raises Failure if weft cannot compile the kernels."""
        architecture = build.cpus[0].architecture
        source, text = self.folder / "kernels.c", program(kernels)
        source.write_text(text)
        dialect = [flag for flag in build.flags if flag in DIALECTS]
        try:
            self.compile(architecture, source, "reference.o", REFERENCE + dialect)
        except Failure as failure:
            raise InvalidProgram(str(failure)) from None
        remarks = self.compile(architecture, source, "subject.o", SUBJECT + build.flags)
        self.link(architecture)
        verdict = Verdict(vectorized=seeds_at("remark: vectorized", remarks, text))
        verdict.steps = steps_in(remarks)
        for cpu in build.cpus:
            self.run(cpu, verdict)
        return verdict

    def check(self, kernels: list[Kernel], build: Build) -> Verdict:
        """Like `judge`, but pins a crash or hang on the kernels that cause it."""
        try:
            return self.judge(kernels, build)
        except (Failure, subprocess.TimeoutExpired) as failure:
            if len(kernels) == 1:
                return Verdict(faults={kernels[0].seed: summary(str(failure))})
            suspects = seeds_at("vectorizing", str(failure), program(kernels))
        suspects = suspects or {kernel.seed for kernel in kernels[::2]}
        first = self.check([k for k in kernels if k.seed in suspects], build)
        second = self.check([k for k in kernels if k.seed not in suspects], build)
        return first + second

    def is_clangs(self, kernel: Kernel, build: Build) -> bool:
        """Whether the kernel also gives wrong results without weft."""
        plain = Build([*build.flags, "-fno-weft"], build.cpus)
        return self.check([kernel], plain).faults.get(kernel.seed, "").startswith("on ")
