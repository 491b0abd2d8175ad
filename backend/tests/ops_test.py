"""Lowers drawn cases for one target, optimizes them as Clang does, and runs them."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from backend.tests import cases


@dataclass
class Target:
    bits: int
    cpu: str = ""
    # What this machine needs, as /proc/cpuinfo spells it.
    needs: str = "sse2"
    architecture: str = "x86_64"
    features: str = ""
    scalable: bool = False
    qemu_cpus: tuple[str, ...] = ()


def arm(features: str, scalable: bool, *cpus: str) -> Target:
    return Target(128, "", "sse2", "aarch64", features, scalable, cpus)


def riscv(scalable: bool, *lengths: int) -> Target:
    # Agnostic lanes get ones, so that relying on them fails.
    model = "rv64,v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true"
    cpus = tuple(f"{model},vlen={bits}" for bits in lengths)
    return Target(128, "", "sse2", "riscv64", "+m,+a,+f,+d,+c,+v", scalable, cpus)


def sve(bits: int) -> str:
    return f"max,sve-default-vector-length={bits // 8}"


TARGETS = {
    "sse2": Target(128, "x86-64"),
    "sse4": Target(128, "x86-64-v2", "sse4_2"),
    "avx2": Target(256, "x86-64-v3", "avx2"),
    "avx512": Target(512, "x86-64-v4", "avx512vl"),
    "avx512_256": Target(256, "skylake-avx512", "avx512vl"),
    "vbmi2": Target(512, "icelake-server", "avx512_vbmi2"),
    "neon": arm("+neon", False, "cortex-a72"),
    "neon_with_sve": arm("+sve2,+dotprod,+i8mm", False, sve(256)),
    "sve": arm("+sve", True, sve(128), sve(2048)),
    "sve2": arm("+sve2,+i8mm", True, sve(512)),
    "rvv": riscv(True, 128, 1024),
    "rvv_fixed": riscv(False, 256),
}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(name: str, lower: str, toolchain: str, emulators_stamp: str = "") -> None:
    target = TARGETS[name]
    folder = Path(os.environ["TEST_TMPDIR"])
    seed = f"{name}{os.environ.get('WEFT_SEED', '')}"
    mlir, table = cases.generate(seed, target.bits, target.scalable)
    (folder / "kernels.mlir").write_text(mlir)
    (folder / "cases.inc").write_text(table)

    triple = f"{target.architecture}-linux-gnu"
    command = [lower, str(folder / "kernels.mlir"), f"--triple={triple}"]
    command += [f"--cpu={target.cpu}", f"--features={target.features}"]
    (folder / "kernels.ll").write_text(output_of(*command))
    if "INF" in output_of(*command, "--costs"):
        sys.exit("an operation that can be lowered has an infinite cost")

    root = Path(emulators_stamp).resolve().parent if target.qemu_cpus else Path("/")
    clang = [f"{toolchain}/bin/clang", "--no-default-config", f"--target={triple}"]
    clang += [f"--sysroot={root}", "-Wno-override-module"]
    kernels, program = folder / "kernels.o", folder / "program"
    output_of(*clang, "-O3", "-c", folder / "kernels.ll", "-o", kernels)
    clang += ["-std=gnu23", "-O1", f"-I{folder}", "-fuse-ld=lld", "-static"]
    output_of(*clang, "backend/tests/run_cases.c", kernels, "-o", program)

    qemu = root / f"usr/bin/qemu-{target.architecture}-static"
    for cpu in target.qemu_cpus:
        output_of(qemu, "-cpu", cpu, program)
    if target.needs not in Path("/proc/cpuinfo").read_text().split():
        print(f"compiled but not run: this machine lacks {target.needs}")
    elif not target.qemu_cpus:
        output_of(program)


if __name__ == "__main__":
    main(*sys.argv[1:])
