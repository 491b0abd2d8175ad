"""The release on systems that have nothing but the C library: no GCC, no shell."""

import shutil
import subprocess
import unittest

from tests.release.support import HELLO, OLDEST_ROOT, TREE, ReleaseTest, packages

UNSHARE = ["unshare", "--map-root-user", "--mount"]
ENTER = """
    mount --bind "$1" root/weft
    mount --rbind /proc root/proc
    shift
    exec env -i "$(PATH=$PATH:/usr/sbin command -v chroot)" root "$@"
"""
WEFT = "/weft/bin/weft"
MISSING = "the C library's development files for x86_64-unknown-linux-gnu are missing"


@unittest.skipIf(subprocess.call([*UNSHARE, "true"]), "needs user namespaces")
class RootTest(ReleaseTest):
    def make_root(self, source, *left_out):
        root = self.folder / "root"
        ignore = shutil.ignore_patterns("share", "gconv", "locale", *left_out)
        shutil.copytree(source, root, symlinks=True, ignore=ignore)
        self.addCleanup(shutil.rmtree, root)
        for folder in ("proc", "tmp", "weft"):
            (root / folder).mkdir(exist_ok=True)
        self.write("root/hello.c", HELLO)

    def inside(self, *command, fails=False):
        enter = [*UNSHARE, "sh", "-ec", ENTER, "sh", TREE]
        return self.shell('"$@"', *enter, *command, fails=fails)

    def test_debian(self):
        self.make_root(packages("libc"))
        self.inside(WEFT, "-O2", "/weft/share/doc/weft/examples/blobs.c", "-lm")
        self.assertIn("@@@", self.inside("/a.out"))
        for flag in (
            "-no-pie",
            "-static",
            "-static-pie",
            "-flto",
            "-fopenmp",
            "-ffast-math",
            "-fsanitize=undefined",
        ):
            with self.subTest(flag):
                self.assertEqual(self.inside(WEFT, flag, "hello.c"), "")
                self.assertEqual(self.inside("/a.out"), "hello\n")
        self.inside(WEFT, "-shared", "-fPIC", "hello.c")
        self.assertEqual(self.dynamic("root/a.out", "NEEDED|R.*PATH"), ["libc.so.6"])

    def test_glibc_2_28(self):
        self.make_root(OLDEST_ROOT)
        self.inside(WEFT, "-O2", "-c", "/weft/share/doc/weft/examples/blobs.c")
        self.inside("/weft/bin/llvm-ar", "rcs", "blobs.a", "blobs.o")
        self.inside(WEFT, "blobs.a", "-lm")
        self.assertIn("@@@", self.inside("/a.out"))

    def test_says_that_the_development_files_are_missing(self):
        self.make_root(packages("libc"), "include", "*.o", "*.a")
        self.assertIn(MISSING, self.inside(WEFT, "-c", "hello.c", fails=True))

        self.write("root/bare.c", "#include <stddef.h>\nint main(void) {}\n")
        self.assertEqual(self.inside(WEFT, "-c", "bare.c"), "")
        self.assertIn(MISSING, self.inside(WEFT, "bare.o", fails=True))
        self.assertFalse((self.folder / "root/a.out").exists())

        freestanding = [WEFT, "-ffreestanding", "-c", "hello.c"]
        self.assertNotIn(MISSING, self.inside(*freestanding, fails=True))


if __name__ == "__main__":
    unittest.main()
