"""Configures lit to run one file inside a Bazel test's runfiles."""

import os
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]  # lit supplies it.

folders = [Path(tool).absolute().parent for tool in os.environ["WEFT_TOOLS"].split()]
runfiles = Path(os.environ["TEST_SRCDIR"])
folders.append(runfiles / "toolchain/bin")
emulators = (runfiles / "emulators/installed").resolve().parent

config.name = "weft"
config.suffixes = [".c", ".cpp", ".ll", ".mlir", ".s", ".S", ".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.getcwd()
config.test_exec_root = os.environ["TEST_TMPDIR"]
config.environment["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
config.substitutions.append(("%root", os.getcwd()))
config.substitutions.append(("%emulators", str(emulators)))
