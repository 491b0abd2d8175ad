"""Builds kernels as shared libraries, in a cache keyed by content."""

import functools
import hashlib
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.compilers import Compiler
from benchmarks.suite import Kernel


@dataclass(frozen=True)
class BuildError:
    message: str


@functools.cache
def host_cpu() -> dict[str, str]:
    """The first processor's entry in /proc/cpuinfo."""
    entry = Path("/proc/cpuinfo").read_text().split("\n\n")[0]
    return dict(re.findall(r"^(.*?)\t*: (.*)$", entry, re.MULTILINE))


def missing_extensions(needed: set[str]) -> list[str]:
    return sorted(needed - set(host_cpu()["flags"].split()))


def build(compiler: Compiler, kernel: Kernel, cache: Path) -> Path | BuildError:
    """Returns the kernel's library, compiling it unless the cache has it."""
    source = compiler.source(kernel)
    assert source is not None
    command = [
        *compiler.command_for(kernel),
        "-fPIC",
        "-shared",
        kernel.path.name,
        *compiler.libraries,
    ]
    # The CPU gives -march=native its meaning.
    cpu = [host_cpu()[field] for field in ("model name", "model", "flags")]
    key = repr((compiler.identity, cpu, command, source))
    library = (
        cache / f"{kernel.name}-{hashlib.sha256(key.encode()).hexdigest()[:20]}.so"
    )
    if library.exists():
        return library

    cache.mkdir(parents=True, exist_ok=True)
    # The library appears whole or not at all, even to a concurrent run.
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        Path(scratch, kernel.path.name).write_text(source)
        run = subprocess.run(
            [*command, "-o", "kernel.so"],
            cwd=scratch,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if run.returncode != 0:
            return BuildError(
                f"did not compile (status {run.returncode})\n{run.stderr}".strip()
            )
        return Path(scratch, "kernel.so").replace(library)
