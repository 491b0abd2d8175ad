#!/usr/bin/env python3
"""Plants faults in a clone of HEAD, one at a time, and expects a hunt to find each."""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


@dataclass
class Fault:
    name: str
    file: str
    right: str
    wrong: str


def first_failure(clone: Path, count: int) -> str:
    """The hunt's words for the first kernel that fails, or ""."""
    options = [f"--count={count}", "--no-shrink", "--stop-at-fault"]
    command = ["./bazelw", "run", "//tests/generator:hunt", "--", *options]
    hunt = subprocess.run(
        command, cwd=clone, capture_output=True, text=True, check=False
    )
    found = re.search("^FAILED: (.*)", hunt.stdout, re.MULTILINE)
    if hunt.returncode != 0 and not found:
        sys.exit(hunt.stderr)
    return found[1] if found else ""


def is_caught(fault: Fault, clone: Path, count: int) -> bool:
    path = clone / "compiler" / fault.file
    source = path.read_text()
    if source.count(fault.right) != 1:
        print(f"OUT OF DATE: {fault.name}", flush=True)
        return False
    path.write_text(source.replace(fault.right, fault.wrong))
    failure = first_failure(clone, count)
    path.write_text(source)
    print(f"{'caught' if failure else 'MISSED'}: {fault.name}. {failure}", flush=True)
    return bool(failure)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="of kernels in a hunt")
    parser.add_argument("--only", default="", help="a pattern for the faults' names")
    args = parser.parse_args()
    entries = (FOLDER / "planted_faults.txt").read_text().split("\n\n")[1:]
    faults = [Fault(*entry.splitlines()) for entry in entries]
    faults = [fault for fault in faults if re.search(args.only, fault.name)]
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder)
        subprocess.run(["git", "clone", "-q", FOLDER.parents[1], clone], check=True)
        try:
            if failure := first_failure(clone, args.count):
                sys.exit(f"A hunt fails with no fault planted: {failure}")
            caught = sum(is_caught(fault, clone, args.count) for fault in faults)
        finally:
            subprocess.run(["./bazelw", "clean", "--expunge"], cwd=clone, check=False)
    print(f"{caught} of {len(faults)} faults caught")
    return int(caught < len(faults))


if __name__ == "__main__":
    sys.exit(main())
