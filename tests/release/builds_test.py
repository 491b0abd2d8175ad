"""Runs each section of docs/builds.md with the real tool."""

import json
import os
import re
import shutil
import socket
import tempfile
import unittest
from pathlib import Path

from tests.release.support import (
    MANUAL,
    OLDEST_ROOT,
    SYSTEM_PATH,
    TOOLCHAIN,
    TREE,
    ReleaseTest,
    blocks,
    packages,
)

SECTIONS = blocks("builds.md")
RESULT = "800 peaks\n"


class ExampleTest(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.shell('cp -R "$1"/examples/. . && chmod -R u+w .', MANUAL)

    def assert_has_kernel(self, program):
        self.assertIn("keep_peaks.weft.", self.shell('llvm-nm "$1"', program))

    def build(self, section, program):
        output = self.shell(*SECTIONS[section])
        self.assertIn(RESULT, output)
        self.assertNotRegex(output, r"(\d|weft|lld): warning:")
        self.assert_has_kernel(program)
        return output


class ToolsTest(ExampleTest):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{TREE}/bin:{packages('builds')}/bin:{SYSTEM_PATH}"

    def assert_uses_openmp(self, program):
        self.assertRegex(self.shell('ldd "$1"', program), f"=> {re.escape(str(TREE))}")

    def test_every_section_has_a_test(self):
        tests = dir(ToolsTest) + dir(BazelTest) + dir(DistccTest)
        self.assertEqual([s for s in SECTIONS if f"test_{s.lower()}" not in tests], [])

    def test_make(self):
        self.build("Make", "make/main")

    def test_autoconf(self):
        self.build("Autoconf", "autoconf/main")
        self.assert_uses_openmp("autoconf/main")

    def test_cmake(self):
        output = self.build("CMake", "cmake/build/main")
        self.assertIn("identification is Clang 21", output)
        self.assert_uses_openmp("cmake/build/main")
        link = (self.folder / "cmake/build/CMakeFiles/peaks.dir/link.txt").read_text()
        self.assertIn(f"{TREE}/bin/llvm-ar", link)
        self.assert_is_bitcode("cmake/build/libpeaks.a")

    def test_meson(self):
        self.assertIn("(clang 21.", self.build("Meson", "meson/build/main"))
        self.assert_uses_openmp("meson/build/main")
        self.assert_is_bitcode("meson/build/libpeaks.a")

    def assert_is_bitcode(self, archive):
        self.shell('llvm-ar p "$1" >member; test "$(head -c 2 member)" = BC', archive)

    def test_ccache(self):
        self.shell(*SECTIONS["ccache"])
        self.assertNotIn(".weft.", self.shell("llvm-nm make/main"))
        self.assertEqual(self.hits_and_misses(), (2, 4))

        compile = "cd make; ccache weft -O2 $1 -c -o peaks.o ../src/peaks.c"
        flags = ["--dispatch=x86-64-v3", "--dispatch=x86-64-v4", "-fweft-counters"]
        flags += ["-fweft-force=4", "-fweft-force=8"]
        for flag in flags * 2:
            self.shell(compile + "; mv peaks.o cached.o", flag)
            self.shell(compile.replace("ccache", "") + "; cmp peaks.o cached.o", flag)
        self.assertEqual(self.hits_and_misses(), (2 + len(flags), 4 + len(flags)))

    def hits_and_misses(self):
        stats = dict(map(str.split, self.shell("ccache --print-stats").splitlines()))
        return int(stats["direct_cache_hit"]), int(stats["cache_miss"])

    def test_python(self):
        peaks = [float(i * 37 % 100) for i in range(1000) if i * 37 % 100 > 89]
        output = self.shell(*SECTIONS["Python"])
        self.assertEqual(output, f"{len(peaks)} peaks, starting with {peaks[:3]}\n")
        self.assert_has_kernel("ctypes/libpeaks.so")
        exports = self.shell("llvm-nm -Dj --defined-only ctypes/libpeaks.so")
        self.assertEqual(exports, "keep_peaks\n")


class DistccTest(ExampleTest):
    def setUp(self):
        # A server that root starts runs as another user, who must reach its files.
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        self.folder.chmod(0o755)
        work = self.folder / "work"
        shutil.copytree(MANUAL / "examples", work)
        shutil.copytree(TREE, self.folder / "weft", symlinks=True)
        shutil.copytree(packages("distcc") / "usr/bin", self.folder / "distcc/bin")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        tools = [self.folder / "weft", self.folder / "distcc", packages("builds")]
        libraries = [
            packages("distcc") / f"{p}lib/x86_64-linux-gnu" for p in ("", "usr/")
        ]
        self.env = {
            "PATH": "".join(f"{tool}/bin:" for tool in tools) + SYSTEM_PATH,
            "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
            "HOME": str(work),
            "PORT": str(port),
            "DISTCC_FALLBACK": "0",
        }
        self.folder = work
        self.shell("chmod -R u+w ..")
        if os.geteuid() == 0:
            shutil.chown(work, "nobody")
        self.addCleanup(self.shell, 'kill "$(cat distccd.pid)" || true')

    def test_distcc(self):
        # The list of compilers is the test's own, in a mount namespace.
        own_list = """
            mkdir -p lib/distcc compilers
            mount -t overlay overlay -o "lowerdir=$PWD/lib:/usr/lib" /usr/lib
            mount --bind compilers /usr/lib/distcc
        """
        user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        script = own_list + SECTIONS["distcc"][0]
        output = self.shell('unshare --mount "$@"', *user, "sh", "-ec", script)
        self.assertIn(RESULT, output)
        self.assert_has_kernel("make/main")
        log = (self.folder / "distccd.log").read_text()
        self.assertEqual(log.count("COMPILE_OK"), 2, log)
        self.shell("weft -O2 -c src/peaks.c; cmp peaks.o make/peaks.o")


class BazelTest(ExampleTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(self.shell, "chmod -R u+w . && rm -rf output")
        self.env["ARCHIVE"] = str(Path("weft.tar.gz").resolve())
        self.env["SYSROOT"] = str(OLDEST_ROOT)
        self.env["JAVA_HOME"] = str(TOOLCHAIN / "lib/jvm")
        self.env["PATH"] = f"{self.folder}/bin:{SYSTEM_PATH}"
        self.shell('mkdir bin; ln -s "$1/bin/llvm-nm" bin', TREE)
        self.shell('ln -s "$1/bin/bazel-real" bin/bazel', TOOLCHAIN)

        # Bazel's own rules come from where ./bazelw takes them.
        checkout = Path(__file__).resolve().parents[2]
        ours = (checkout / ".cache/bazelrc").read_text()
        rules = re.findall(r".*--override_repository.*", ours)
        [install] = TOOLCHAIN.glob("share/bazel/install/*/")
        options = [
            f"startup --batch --install_base='{install}'",
            f"startup --output_base='{self.folder}/output'",
            "startup --host_jvm_args=-XX:TieredStopAtLevel=1",
            "build --spawn_strategy=sandboxed //:main.stripped",
            f"build --execution_log_json_file='{self.folder}/log.json'",
            *(line.replace("%workspace%", f"'{checkout}'") for line in rules),
        ]
        self.write(".bazelrc", "\n".join(options))

    def test_bazel(self):
        self.build("Bazel", "bazel/bazel-bin/main")
        log = (self.folder / "log.json").read_text()
        actions = json.loads("[" + log.replace("\n}{", "},{") + "]")
        self.assertEqual(
            {action["mnemonic"] for action in actions},
            {"CppCompile", "CppArchive", "CppLink", "CcStrip"},
        )
        for index, action in enumerate(actions):
            self.replay(action, self.folder / f"action{index}")

    def replay(self, action, folder):
        """Runs an action as a remote worker would: among copies of its inputs alone."""
        root = self.folder / "output/execroot/__main__"
        outputs = [file["path"] for file in action["actualOutputs"]]
        inputs = [file["path"] for file in action["inputs"]]
        for path in inputs + outputs:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        for path in inputs:
            shutil.copy(root / path, folder / path)
        self.shell('cd "$1"; env -i "${@:2}"', folder, *action["commandArgs"])
        for path in outputs:
            self.shell('cmp "$1" "$2"', root / path, folder / path)
        shutil.rmtree(folder)


if __name__ == "__main__":
    unittest.main()
