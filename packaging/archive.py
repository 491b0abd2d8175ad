"""Writes a folder as a tarball whose bytes depend on its names and contents alone.

archive.py FOLDER OUTPUT
"""

import gzip
import sys
import tarfile
import zlib
from pathlib import Path


def is_program(path: Path) -> bool:
    """Bazel marks every output as executable, so the modes on disk say nothing."""
    return path.parent.name == "bin" or path.suffix == ".sh"


def timestamp(folder: Path) -> int:
    """A second of 2020 that depends on the compiler.

    ccache tells compilers apart by their size and time, and sizes can be equal.
    """
    new_year, seconds_in_year = 1_577_836_800, 365 * 24 * 3600
    return new_year + zlib.crc32((folder / "bin/weft").read_bytes()) % seconds_in_year


def add(archive: tarfile.TarFile, path: Path, entry: tarfile.TarInfo) -> None:
    if path.is_symlink():
        entry.type, entry.mode = tarfile.SYMTYPE, 0o777
        entry.linkname = str(path.readlink())
        archive.addfile(entry)
    elif path.is_dir():
        entry.type, entry.mode = tarfile.DIRTYPE, 0o755
        archive.addfile(entry)
    else:
        entry.mode = 0o755 if is_program(path) else 0o644
        entry.size = path.stat().st_size
        with path.open("rb") as contents:
            archive.addfile(entry, contents)


def write(folder: Path, output: Path) -> None:
    time = timestamp(folder)
    with (
        output.open("wb") as file,
        gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as compressed,
        tarfile.TarFile(fileobj=compressed, mode="w") as archive,
    ):
        for path in sorted([folder, *folder.rglob("*")]):
            entry = tarfile.TarInfo(str("weft" / path.relative_to(folder)))
            entry.mtime = time
            add(archive, path, entry)


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
