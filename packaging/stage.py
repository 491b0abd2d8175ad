"""Fills a release's folder with weft's files and with parts of the toolchain."""

import argparse
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

RESOURCES = "lib/clang/21"
# The shared libraries stay out of lib, where they could displace a system's own.
LIBRARIES = "lib/weft/lib"
LICENSES = "share/doc/weft/licenses"

# Each folder of the release, with patterns for the toolchain's files that it gets.
BUNDLED = {
    f"{RESOURCES}/lib/linux": [f"{RESOURCES}/lib/linux/*clang_rt.*"],
    "lib/weft/gcc": [
        "lib/gcc/*/*/crtbegin*.o",
        "lib/gcc/*/*/crtend*.o",
        "lib/gcc/*/*/libgcc.a",
        "lib/gcc/*/*/libgcc_eh.a",
        "lib/gcc/*/*/libgcc_s.so",
        "lib/gcc/*/*/libgcc_s.so.1",
    ],
    "lib/weft/openmp": ["lib/libomp.so"],
}

LINKS = {
    "bin/ld.lld": "bin/weft",
    "bin/weft++": "bin/weft",
    "bin/llvm-ranlib": "lib/weft/bin/llvm-ar",
    "bin/llvm-strip": "lib/weft/bin/llvm-objcopy",
    "lib/weft/bin/llvm-strip": "lib/weft/bin/llvm-objcopy",
    f"{RESOURCES}/include/weft_cpu.h": "include/weft_cpu.h",
}

LICENSE_TEXTS = {
    "abseil": "licenses/libabseil/LICENSE",
    "clang": "licenses/clangdev/clang/LICENSE.TXT",
    "compiler-rt": "licenses/compiler-rt21_linux-64/compiler-rt/LICENSE.TXT",
    # GCC's packages hold the exception, but not the licence that it amends.
    "gcc-runtime": "licenses/binutils/COPYING3",
    "gcc-runtime-exception": "share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION",
    "isl": "licenses/isl/LICENSE",
    "lld": "licenses/lld/lld/LICENSE.TXT",
    "llvm": "licenses/llvmdev/llvm/LICENSE.TXT",
    "mlir": "licenses/mlir/mlir/LICENSE.TXT",
    "openmp": "licenses/llvm-openmp/openmp/LICENSE.TXT",
    "zlib": "licenses/libzlib/LICENSE",
    "zstd": "licenses/zstd/LICENSE",
}


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"!<ar")


@dataclass
class Tree:
    root: Path
    toolchain: Path

    def place(self, name: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def copy(self, source: Path, name: str) -> Path:
        return shutil.copyfile(source, self.place(name))

    def link(self, name: str, target: str) -> None:
        """Links by way of the root: Bazel's strip_prefix would eat a bare `weft`."""
        self.place(name).symlink_to("../" * name.count("/") + target)

    def bundle(self, files: list[Path], folder: str) -> None:
        """Copies files of the toolchain, without their debug information."""
        copies = [self.copy(file, f"{folder}/{file.name}") for file in files]
        self.run("llvm-strip", "--strip-debug", *filter(is_binary, copies))

    def bundle_needed(self, programs: list[Path]) -> None:
        """Bundles the toolchain's shared libraries that `programs` load."""
        names = self.run("llvm-readobj", "--needed-libs", *programs).split()
        missing = [
            library
            for library in self.matching("lib/*.so*")
            if library.name in names
            and not (self.root / LIBRARIES / library.name).exists()
        ]
        if missing:
            self.bundle(missing, LIBRARIES)
            self.bundle_needed(missing)

    def matching(self, pattern: str) -> list[Path]:
        files = sorted(self.toolchain.glob(pattern))
        if not files:
            raise SystemExit(
                f"{self.toolchain} has no {pattern}; delete the folder to reinstall it"
            )
        return files

    def run(self, tool: str, *args: str | Path) -> str:
        command = [self.toolchain / "bin" / tool, *args]
        return subprocess.check_output(command, text=True)


def add_toolchain(tree: Tree, tools: list[str]) -> None:
    for folder in (f"{RESOURCES}/include", f"{RESOURCES}/share"):
        shutil.copytree(tree.toolchain / folder, tree.root / folder)
    for folder, patterns in BUNDLED.items():
        tree.bundle([file for p in patterns for file in tree.matching(p)], folder)
    # The tools look for their libraries in ../lib.
    tree.bundle([tree.toolchain / "bin" / tool for tool in tools], "lib/weft/bin")
    for tool in tools:
        tree.link(f"bin/{tool}", f"lib/weft/bin/{tool}")
    for name, text in LICENSE_TEXTS.items():
        tree.copy(tree.matching(text)[0], f"{LICENSES}/{name}.txt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("toolchain", type=Path)
    parser.add_argument("--tools", nargs="+")
    parser.add_argument("--file", nargs=2, action="append", metavar=("FROM", "TO"))
    args = parser.parse_args()

    tree = Tree(args.root, args.toolchain)
    for source, name in args.file:
        tree.copy(Path(source), name)
    tree.run("llvm-strip", tree.root / "bin/weft", *tree.root.glob(f"{LIBRARIES}/*"))
    add_toolchain(tree, args.tools)
    for name, target in LINKS.items():
        tree.link(name, target)
    tree.bundle_needed([*tree.root.glob("bin/*"), *tree.root.glob(f"{LIBRARIES}/*")])


if __name__ == "__main__":
    main()
