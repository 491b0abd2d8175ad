"""Runs the manual's commands, and compiles its examples.

//tests/release runs the commands of the pages on installing and on builds, and
tests/docs/bazel_commands.sh checks those that start Bazel.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.docs.pages import PAGES, anchors, blocks, links

ROOT = Path.cwd()
DRIVER = ROOT / "compiler/driver"


def installed(repository):
    return (ROOT.parent / repository / "installed").resolve().parent


def squeezed(text):
    return " ".join(text.split())


def of_this_test(language):
    others = ("builds.md", "installing.md")
    return [block for block in blocks(language) if block.page.name not in others]


class InScratch(unittest.TestCase):
    def start(self):
        """Moves to a new folder that holds the files which the manual names."""
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["TEST_TMPDIR"]))
        shutil.copytree("docs/samples", self.folder, dirs_exist_ok=True)
        # It stands for the cross packages that a user has installed.
        (self.folder / "cross.cfg").write_text(
            f"-static --sysroot={installed('emulators')}"
        )

    def shell(self, command, check=True):
        tools = [DRIVER, installed("debuggers") / "bin", installed("builds") / "bin"]
        command = command.replace("--target=", "--config=./cross.cfg --target=")
        # perf would take a pipe for the place to write its samples.
        with tempfile.TemporaryFile("w+") as log:
            status = subprocess.call(
                ["bash", "-euo", "pipefail", "-c", command],
                cwd=self.folder,
                env={
                    "PATH": os.pathsep.join([*map(str, tools), os.environ["PATH"]]),
                    "HOME": str(self.folder),
                },
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            log.seek(0)
            printed = log.read()
        if check:
            self.assertEqual(status, 0, f"{command}\n{printed}")
        return printed

    def each(self, chosen):
        self.assertTrue(chosen)
        for block in chosen:
            self.start()
            yield block


class CommandTest(InScratch):
    def test_commands_succeed(self):
        for block in self.each(of_this_test("sh")):
            with self.subTest(str(block)):
                self.shell(re.sub(r"(?m)^.*\./bazelw .*", "", block.text))

    def test_sessions_print_what_they_show(self):
        """In what a session shows, `...` stands for any text."""
        for block in self.each(of_this_test("console")):
            with self.subTest(str(block)):
                if "$ perf" in block.text and "paranoid" in self.shell(
                    "perf record true", check=False
                ):
                    self.skipTest("this user may not profile")
                for step in re.split(r"(?m)^\$ ", block.text)[1:]:
                    command, *shown = step.splitlines()
                    printed = "\n".join(map(squeezed, self.shell(command).splitlines()))
                    for line in shown:
                        pieces = map(re.escape, squeezed(line).split("..."))
                        self.assertRegex(printed, ".*".join(pieces))

    def test_the_man_page_shows_commands_that_work(self):
        page = (ROOT / "packaging/help/weft.1").read_text()
        for example in self.each(re.findall(r"(?s)\.EX\n(.*?)\.EE", page)):
            (self.folder / "Makefile").write_text("app: app.o\n")
            self.shell(example.replace(r"\-", "-").replace(r"\(aq", "'"))
            self.assertIn("Vectorized", (self.folder / "loops.html").read_text())

    def test_each_option_in_the_help_is_accepted_and_in_the_manual(self):
        self.start()
        own = self.shell("weft --help").split("OVERVIEW")[0]
        values = {"CPU": "native", "A,B,...": "auto", "STAGE": "mlir", "LANES": "4"}
        options = re.findall(r"(?m)^  (-\S+)", own)
        self.assertIn("-fno-weft", options)
        for option in options:
            name, equals, value = option.partition("=")
            self.shell(f"weft -c filter.c {name}{equals}{values.get(value, value)}")
            self.assertIn(f"`{name}", Path("docs/command-line.md").read_text())


class ExampleTest(InScratch):
    """An example is an excerpt of a test, a whole file, or a function's body."""

    def check_excerpt(self, file, function, excerpt):
        (path,) = ROOT.glob(f"tests/execution/**/{file}")
        body = re.search(rf"(?ms)^KERNEL [^\n]*\b{function}\(.*?^}}", path.read_text())
        self.assertTrue(body, f"{file} has no kernel {function}")
        self.assertIn("// vectorized", body[0])
        self.assertIn(squeezed(excerpt), squeezed(re.sub("//.*", "", body[0])))

    def remarks_on(self, text):
        """Compiles an example, and returns the remarks for each of its lines."""
        if not re.search(r"(?m)^(?!for|if|while|switch)\w.*\) \{", text):
            includes = "".join(re.findall(r"(?m)^#include.*\n", text))
            text = f"{includes}FUNCTION {{{{\n#line 1\n{text}}}}}\n"
        (self.folder / "example.c").write_text(text)
        printed = self.shell(
            f"weft -O2 -march=x86-64-v3 -fweft-verify -I'{ROOT}' -c example.c"
            " -include tests/docs/variables.h -Rpass=weft -Rpass-missed=weft"
        )
        return {
            int(line): remark
            for line, remark in re.findall(
                r"example.c:(\d+):\d+: remark: (.*)", printed
            )
        }

    def check_verdicts(self, block):
        remarks = self.remarks_on(block.text)
        for number, line in enumerate(block.text.splitlines(), 1):
            if mark := re.search("// (not )?vectorized$", line):
                self.assertEqual(
                    remarks[number].startswith("loop not"), bool(mark[1]), remarks
                )
        everything = "\n".join(remarks.values())
        if "for (" in block.text and "// not vectorized" not in block.text:
            self.assertIn("vectorized loop", everything)
        for words in re.findall("The remark says `(.*?)`", block.following):
            self.assertIn(words, everything)

    def test_examples_do_what_the_manual_says(self):
        for block in self.each(of_this_test("c")):
            with self.subTest(str(block)):
                if source := re.match(r"// (\S+\.c): (\w+)\n", block.text):
                    self.check_excerpt(*source.groups(), block.text[source.end() :])
                else:
                    self.check_verdicts(block)


class LinkTest(unittest.TestCase):
    def test_links_between_pages_lead_somewhere(self):
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=str(page), link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        self.assertLessEqual(
            set(map(str, PAGES)) - {"README.md"}, set(links(Path("README.md")))
        )


if __name__ == "__main__":
    unittest.main()
