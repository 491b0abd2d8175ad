"""Configures lit to run one file inside a Bazel test's runfiles."""

import os
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]  # lit supplies it.

folders = [Path(tool).absolute().parent for tool in os.environ["WEFT_TOOLS"].split()]
folders.append(Path(os.environ["TEST_SRCDIR"], "toolchain/bin"))

config.name = "weft"
config.suffixes = [".c", ".cpp", ".ll", ".mlir", ".s", ".S", ".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.getcwd()
config.test_exec_root = os.environ["TEST_TMPDIR"]
config.environment["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
config.substitutions.append(("%root", os.getcwd()))
