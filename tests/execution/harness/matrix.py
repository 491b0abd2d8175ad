"""Lists the builds of an execution test, and the CPUs that each one runs on."""

import zlib
from dataclasses import dataclass, field

EXACT = "-ffp-contract=off"
FORCE = "-fweft-force"


@dataclass(frozen=True)
class Cpu:
    """A QEMU `-cpu` model, or this machine if `model` is empty."""

    architecture: str
    model: str = ""
    environment: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Build:
    """One compilation. All its CPUs have the same architecture."""

    flags: list[str]
    cpus: list[Cpu]
    checks_remarks: bool = False


HOST = Cpu("x86_64")
HOST_LEVELS = [
    Cpu("x86_64", environment={"WEFT_CPU": level})
    for level in ["x86-64", "x86-64-v3", "x86-64-v4", "x86-64-v4-vbmi2"]
]
OLD_X86 = [
    Cpu("x86_64", model, {"WEFT_TEST_READABLE_GUARDS": "1"})
    # Without "check", QEMU does not warn of the features that it leaves out.
    for model in ["Nehalem,check=off", "Haswell,check=off"]
]
NEON = Cpu("aarch64", "cortex-a72")
SVE = [
    Cpu("aarch64", f"max,sve-default-vector-length={bits // 8}")
    for bits in [128, 512, 2048]
]
SVE_WITHOUT_SVE2 = Cpu("aarch64", "a64fx")
RV64GC = Cpu("riscv64", "rv64")
RVV = [
    Cpu("riscv64", f"rv64,v=true,vext_spec=v1.0,vlen={bits}") for bits in [128, 1024]
]
BASELINES = {cpu.architecture: cpu for cpu in [HOST, NEON, RV64GC]}


def fixed_widths(widths: list[int]) -> list[Build]:
    return [
        Build(["-O3", "-march=native", EXACT, f"{FORCE}={width}"], [HOST])
        for width in widths
    ]


def native() -> list[Build]:
    return [
        Build(["-O3", "-march=native", EXACT, FORCE], [HOST], checks_remarks=True),
        Build(["-O3", "-march=native", EXACT], [HOST]),
        Build(["-O2"], HOST_LEVELS),
        Build(["-O2", EXACT, FORCE], HOST_LEVELS),
        *fixed_widths([4, 32]),
    ]


def emulated_sample(name: str) -> list[Build]:
    """NEON, and an SVE, an RVV and an x86 CPU picked by `name`."""
    seed = zlib.crc32(name.encode())
    arm = [SVE[seed % len(SVE)], NEON]
    others = [RVV[seed % len(RVV)], OLD_X86[seed // 2 % len(OLD_X86)]]
    return [
        Build(["-O2", EXACT, FORCE], cpus) for cpus in [arm, *([c] for c in others)]
    ]


def everything_else() -> list[Build]:
    """Every emulated CPU, fixed vector lengths, and the widths not in `native`."""
    arm = [NEON, SVE_WITHOUT_SVE2, *SVE]
    families = [OLD_X86, arm, [RV64GC, *RVV]]
    return [
        *(Build(["-O2"], cpus) for cpus in families),
        *(
            Build(["-O2", EXACT, FORCE], cpus, checks_remarks=cpus is arm)
            for cpus in families
        ),
        Build(["-O3", "-march=armv8-a+sve", EXACT], SVE),
        Build(["-O3", "-march=rv64gcv", EXACT], RVV),
        Build(["-O3", "-march=armv9-a", "-msve-vector-bits=512", EXACT], [SVE[1]]),
        Build(["-O3", "-march=rv64gcv", "-mrvv-vector-bits=1024", EXACT], [RVV[1]]),
        *fixed_widths([2, 8, 16, 64]),
    ]
