"""What the tests of the release share: its folder, and a way to run the manual."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

RUNFILES = Path(os.environ["TEST_SRCDIR"])
TOOLS = RUNFILES / "toolchain/bin"
TOOLCHAIN = Path(os.environ["WEFT_TOOLCHAIN_DIR"])
TREE = Path("packaging/weft").resolve()
MANUAL = TREE / "share/doc/weft"
SYSTEM_PATH = "/usr/bin:/bin"
# glibc 2.28 with its development files, and no GCC.
OLDEST_ROOT = TOOLCHAIN / "x86_64-conda-linux-gnu/sysroot"

HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n'


def packages(name: str) -> Path:
    """The folder of one of the WORKSPACE's lists of packages."""
    return (RUNFILES / name / "installed").resolve().parent


def blocks(page: str) -> dict[str, list[str]]:
    """The shell blocks of a page of the manual, under their headings."""
    text = (MANUAL / "docs" / page).read_text()
    parts = re.split(r"^## (.*)\n", text, flags=re.M)
    found = {
        heading: re.findall(r"^```sh\n(.*?)^```", body, flags=re.M | re.S)
        for heading, body in zip(["", *parts[1::2]], parts[::2], strict=True)
    }
    return {heading: scripts for heading, scripts in found.items() if scripts}


class ReleaseTest(unittest.TestCase):
    """Runs commands in a new folder, with the release first on PATH."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["TEST_TMPDIR"]))
        self.env = {"PATH": f"{TREE}/bin:{SYSTEM_PATH}", "HOME": str(self.folder)}

    def shell(self, script: str, *args: str | Path, fails: bool = False) -> str:
        """Returns all that the script prints. It stops at its first failure."""
        result = subprocess.run(
            ["/bin/bash", "-euo", "pipefail", "-c", script, "bash", *args],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(result.returncode != 0, fails, f"{script}\n{result.stdout}")
        return result.stdout

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def dynamic(self, program: str, tag: str) -> list[str]:
        """The values of the program's dynamic entries whose tags match."""
        table = self.shell('"$1" -d "$2"', TOOLS / "llvm-readelf", program)
        return re.findall(rf"\((?:{tag})\).*\[(.*)\]", table)
