"""The tarball: its shape, and that it works wherever it is unpacked."""

import shutil
import tarfile
import unittest
from pathlib import Path

from tests.release.support import (
    HELLO,
    SYSTEM_PATH,
    TOOLCHAIN,
    TREE,
    ReleaseTest,
    blocks,
)

ARCHIVE = Path("weft.tar.gz").resolve()


class ArchiveTest(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = SYSTEM_PATH
        (self.folder / "weft.tar.gz").symlink_to(ARCHIVE)
        self.addCleanup(shutil.rmtree, self.folder)
        self.addCleanup(self.shell, "chmod -R u+w .")

    def test_is_small(self):
        self.assertLessEqual(ARCHIVE.stat().st_size, 120_000_000)

    def test_holds_nothing_of_the_machine_that_built_it(self):
        output_base = next(p for p in TREE.parents if p.name == "execroot").parent
        checkout = Path("packaging/install.sh").resolve().parents[1]
        paths = [bytes(p) + b"/" for p in (TOOLCHAIN, output_base)]
        paths.append(bytes(checkout / "compiler"))
        with tarfile.open(ARCHIVE) as archive:
            for entry in archive:
                self.assertEqual(Path(entry.name).parts[0], "weft")
                self.assertEqual((entry.uid, entry.gid, entry.uname), (0, 0, ""))
                self.assertLess(entry.mtime, 1_609_459_200)
                self.assertFalse(entry.linkname.startswith("/"))
                data = archive.extractfile(entry).read() if entry.isfile() else b""
                self.assertEqual([p for p in paths if p in data], [], entry.name)

    def test_works_as_documented_and_then_anywhere(self):
        output = self.shell(*blocks("installing.md")["From the archive"])
        self.assertIn("remark: vectorized loop", output)
        self.assertIn("@@@", output)

        self.write("hello.c", HELLO)
        output = self.shell("""
            mv weft "a b"
            chmod -R a-w "a b"
            ln -s "a b/bin/weft" cc
            env -i PATH= ./cc -O2 "a b/share/doc/weft/examples/blobs.c" -lm -o again
            cmp <(./blobs) <(./again)
            env -i PATH= ./cc -flto -c hello.c
            env -i PATH= "a b/bin/llvm-ar" rcs hello.a hello.o
            env -i PATH= ./cc -flto hello.a -o hello
            ./hello
        """)
        self.assertEqual(output, "hello\n")
        self.assertEqual(self.dynamic("hello", "NEEDED|R.*PATH"), ["libc.so.6"])

    def test_installs_the_same_tree_among_other_files(self):
        self.env["BUILD_WORKING_DIRECTORY"] = str(self.folder / "here")
        install = Path("packaging/install.sh").absolute()
        self.assertIn("usage:", self.shell('"$1"', install, fails=True))
        self.shell(
            """
            mkdir -p "here/my prefix/bin" elsewhere
            echo old > "here/my prefix/bin/weft"
            echo mine > "here/my prefix/bin/other"
            ln -s ../../elsewhere "here/my prefix/share"
            "$1" "my prefix"
            test -L "here/my prefix/share"
            rm "here/my prefix/bin/other"
            diff -r "$2" "here/my prefix"
            """,
            install,
            TREE,
        )


if __name__ == "__main__":
    unittest.main()
