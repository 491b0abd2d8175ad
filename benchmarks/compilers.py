"""The compilers under comparison, their flags, and the peers' installation."""

import ctypes
import hashlib
import os
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from benchmarks.suite import BENCHMARKS, Kernel

CACHE = Path(os.environ["WEFT_TOOLCHAIN_DIR"]).parent
WEFT = Path(os.environ["WEFT"]).absolute()
PEERS = ("clang23", "gcc16", "polly")
MODES = {
    "native": ("-march=native",),
    "avx2": ("-march=x86-64-v3",),
    "sse2": ("-march=x86-64",),
    "portable": (),
}
INTRINSICS = BENCHMARKS / "yardsticks/intrinsics"
# The extensions that those yardsticks use, as /proc/cpuinfo names them.
INTRINSICS_NEED = {"avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512_vnni"}

_OPENBLAS = BENCHMARKS / "yardsticks/openblas"
_CLONES = (
    '__attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))'
)


def _plain_source(kernel: Kernel) -> str:
    return kernel.path.read_text()


def _source_with_clones(kernel: Kernel) -> str:
    definition = re.compile(rf"^(?=\w.*\b{kernel.name}\()", re.MULTILINE)
    return definition.sub(_CLONES + " ", _plain_source(kernel), count=1)


def _yardstick(folder: Path, kernel: Kernel) -> str | None:
    path = folder / kernel.path.name
    return path.read_text() if path.exists() else None


def _intrinsics_source(kernel: Kernel) -> str | None:
    """The yardstick, after the kernel itself under the name `plain`."""
    tuned = _yardstick(INTRINSICS, kernel)
    name, plain = kernel.name, _plain_source(kernel)
    return tuned and f"#define {name} plain\n{plain}#undef {name}\n{tuned}"


@dataclass(frozen=True)
class Compiler:
    """One way to build the kernels: a column of the comparison."""

    name: str
    # weft's ratio is to the fastest compiler of each group.
    group: str
    command: tuple[str, ...]
    # Changes whenever the same command could give different code.
    identity: str
    fast_math_flags: tuple[str, ...] = ("-ffast-math",)
    libraries: tuple[str, ...] = ("-lm",)
    # Whether it keeps the rounding of kernels that are not built with -ffast-math.
    exact: bool = True
    # The text to compile for a kernel, or None to skip the kernel.
    source: Callable[[Kernel], str | None] = _plain_source

    def command_for(self, kernel: Kernel) -> tuple[str, ...]:
        if kernel.fast_math:
            return (*self.command, *self.fast_math_flags)
        return (*self.command, f"-ffp-contract={'off' if self.exact else 'fast'}")


def _output(*command: str) -> str:
    return subprocess.check_output(command, text=True)


def _install(kind: str, pins: str, folder: str) -> Path:
    third_party = BENCHMARKS.parent / "third_party"
    script = third_party / "install.sh"
    subprocess.check_call([script, kind, third_party / pins, CACHE / folder])
    return CACHE / folder


def conda_peers() -> Path:
    return _install("conda", "conda-peers.txt", "peers")


def _peer_command(name: str) -> tuple[str, ...]:
    """Installs a peer, and returns the command that builds for the system's libc."""
    if name == "clang23":
        clang = conda_peers() / "bin/clang"
        return (str(clang), "--no-default-config", "--target=x86_64-unknown-linux-gnu")
    if name == "gcc16":
        # Only the system's headers declare all of its vector libm.
        return (
            str(conda_peers() / "bin/x86_64-conda-linux-gnu-gcc"),
            "--sysroot=/",
            "-isystem/usr/include/x86_64-linux-gnu",
            "-B/usr/lib/x86_64-linux-gnu",
        )
    root = _install("debian", "debian-polly.txt", "polly")
    return (
        "env",
        f"LD_LIBRARY_PATH={root}/usr/lib/x86_64-linux-gnu",
        str(root / "usr/lib/llvm-19/bin/clang"),
        *("-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine"),
    )


def _versioned(name: str, group: str, command: Sequence[str]) -> Compiler:
    return Compiler(name, group, tuple(command), _output(*command, "--version"))


def _with_vector_libm(clang: Compiler, mode: str) -> Compiler:
    # Below AVX, Clang still calls libmvec's 256-bit functions, and gets wrong results.
    if mode in ("sse2", "portable"):
        return clang
    return replace(clang, fast_math_flags=("-ffast-math", "-fveclib=libmvec"))


def _peer(name: str, mode: str) -> Compiler:
    peer = _versioned(name, "peer", [*_peer_command(name), "-O3", *MODES[mode]])
    return peer if name == "gcc16" else _with_vector_libm(peer, mode)


def _with_clones(peer: Compiler) -> Compiler:
    return replace(
        peer, name=peer.name + "+tc", group="clones", source=_source_with_clones
    )


def scalar_reference(weft: Path) -> Compiler:
    """The build that defines the right results: no vectors, and strict arithmetic."""
    flags = ["-fno-weft", "-O1", "-fno-vectorize", "-fno-slp-vectorize"]
    reference = _versioned("scalar", "scalar", [str(weft), *flags])
    return replace(reference, fast_math_flags=("-ffp-contract=off",))


def weft_compiler(weft: Path, mode: str, flags: Sequence[str] = ()) -> Compiler:
    with weft.open("rb") as binary:
        digest = hashlib.file_digest(binary, "sha256").hexdigest()
    command = (str(weft), "-O3", *MODES[mode], *flags)
    return _with_vector_libm(Compiler("weft", "weft", command, digest), mode)


def lineup(
    weft: Path, mode: str, flags: Sequence[str], peers: Sequence[str]
) -> list[Compiler]:
    """Returns weft, and then all that it is compared with in this mode."""
    clang21 = _versioned(
        "clang21", "clang21", [str(weft), "-fno-weft", "-O3", *MODES[mode]]
    )
    others = [_peer(name, mode) for name in peers]
    if mode == "portable":
        others += [_with_clones(peer) for peer in others]
        native = weft_compiler(weft, "native", flags)
        others.append(replace(native, name="native", group="native"))
    return [weft_compiler(weft, mode, flags), *others, _with_vector_libm(clang21, mode)]


def openblas(weft: Path) -> Compiler:
    """The yardstick for matrix multiplies. Its identity names its choice of CPU."""
    folder = conda_peers() / "lib"
    library = str(folder / "libopenblas.so.0")
    # The environment could name another CPU's kernel or cache size.
    for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(variable, None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    configuration = ctypes.CDLL(library).openblas_get_config
    configuration.restype = ctypes.c_char_p
    return Compiler(
        name="openblas",
        group="openblas",
        command=(str(weft), "-fno-weft", "-O2", f"-I{_OPENBLAS}"),
        identity=configuration().decode(),
        libraries=(library, f"-Wl,-rpath,{folder}"),
        exact=False,
        source=partial(_yardstick, _OPENBLAS),
    )


def intrinsics(weft: Path) -> Compiler:
    """The yardsticks that are tuned by hand, built without any loop vectorizer."""
    flags = ["-fno-weft", "-O3", "-march=native", "-fno-vectorize", f"-I{INTRINSICS}"]
    clang = _versioned("intrinsics", "intrinsics", [str(weft), *flags])
    return replace(
        clang,
        identity=clang.identity + (INTRINSICS / "Vectors.h").read_text(),
        # Reassociation would undo the care in their range reductions.
        fast_math_flags=("-ffp-contract=fast",),
        source=_intrinsics_source,
    )
