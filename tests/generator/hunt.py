"""Compares generated loops under weft with their scalar selves."""

import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path

from tests.execution.harness import matrix
from tests.execution.harness.matrix import EXACT, FORCE, HOST, Build
from tests.generator.kernel import FAMILIES, Kernel, program
from tests.generator.shrink import shrink
from tests.generator.trial import DIALECTS, Bench, InvalidProgram, Verdict

BATCH = 10


def build_for(batch: int, emulated: bool) -> Build:
    """The way in which a batch is compiled, which its number decides."""
    draw = random.Random(batch)
    flags = [EXACT, *(flag for flag in DIALECTS if draw.random() < 0.2)]
    if emulated:
        cpus = draw.choice([[matrix.NEON, *matrix.SVE], matrix.RVV])
        return Build(["-O2", FORCE, *flags], cpus)
    width = f"{FORCE}={draw.choice([2, 4, 4, 8, 8, 16, 32, 64])}"
    builds = [
        Build(["-O2", "-march=native", FORCE, *flags], [HOST]),
        Build(["-O2", "-march=native", width, *flags], [HOST]),
        Build(["-O2", "-march=x86-64-v3", *flags], [HOST]),
        Build(["-O2", "-march=x86-64-v3", width, *flags], [HOST]),
        Build(["-O3", "-march=native", *flags], [HOST]),
        Build(["-O2", "-march=x86-64", FORCE, *flags], [HOST]),
        Build(["-O2", "-march=native", width, *flags], [HOST]),
        Build(["-O2", *draw.choice([[], [FORCE]]), *flags], matrix.HOST_LEVELS),
    ]
    return builds[batch % len(builds)]


def report(bench: Bench, kernel: Kernel, build: Build, fault: str) -> str:
    """Shrinks a kernel, and gives a C file that says how it fails."""

    def still_fails() -> bool:
        nonlocal fault
        try:
            found = bench.check([kernel], build).faults.get(kernel.seed, "")
        except InvalidProgram:
            return False
        if found[:3] != fault[:3]:
            return False
        fault = found
        return True

    shrink(kernel.body, still_fails)
    return f"/* {shlex.join(build.flags)}\n{fault} */\n{program([kernel])}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("emulators", type=Path, help="a file in their root")
    parser.add_argument("--seed", type=int, default=0, help="that of the first kernel")
    parser.add_argument("--count", type=int, default=50000, help="of kernels")
    parser.add_argument("--family", choices=FAMILIES, default="", help="of kernels")
    parser.add_argument("--emulated", action="store_true", help="test Arm and RISC-V")
    parser.add_argument("--no-shrink", action="store_true", help="only list faults")
    parser.add_argument("--stop-at-fault", action="store_true")
    parser.add_argument(
        "--min-vectorized", type=float, default=0, help="fail below this share"
    )
    return parser.parse_args()


def hunt(bench: Bench, args: argparse.Namespace) -> bool:
    seeds = range(args.seed, args.seed + args.count)
    total = Verdict()
    for batch in range(seeds[0] // BATCH, seeds[-1] // BATCH + 1):
        in_batch = range(batch * BATCH, (batch + 1) * BATCH)
        kernels = {s: Kernel(s, args.family) for s in in_batch if s in seeds}
        build = build_for(batch, args.emulated)
        verdict = bench.check(list(kernels.values()), build)
        for seed, fault in list(verdict.faults.items()):
            where = f"seed {seed}, {shlex.join(build.flags)}, {fault}"
            if bench.is_clangs(kernels[seed], build):
                print(f"Also wrong with -fno-weft: {where}")
                del verdict.faults[seed]
                continue
            print(f"FAILED: {where}", flush=True)
            if not args.no_shrink:
                print(report(bench, kernels[seed], build, fault))
        total += verdict
        print(
            f"{max(kernels) + 1 - args.seed} kernels: {len(total.compared)} compared,"
            f" {len(total.vectorized)} vectorized, {len(total.faults)} faults",
            flush=True,
        )
        if total.faults and args.stop_at_fault:
            break
    for step, count in total.steps.most_common():
        print(f"{count:7} {step}")
    return not total.faults and len(total.vectorized) >= args.min_vectorized * len(
        seeds
    )


def main() -> int:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.weft, args.emulators.resolve().parent, Path(folder))
        return int(not hunt(bench, args))


if __name__ == "__main__":
    sys.exit(main())
