"""Makes Bazel tests of lit files."""

load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

_WEFT = ["//compiler/driver:weft", "//compiler/driver:weft-opt"]

def weft_lit_tests(srcs, name = "lit", tools = _WEFT, data = [], emulated = False, **kwargs):
    """Declares a test `FILE.test` for each lit file, and a suite of them all.

    Args:
      srcs: the lit files.
      name: the suite's name.
      tools: programs to put on PATH, beside clang, FileCheck and LLVM's tools.
      data: other files that the tests read.
      emulated: whether the tests use `%emulators`, the root of QEMU and the cross libcs.
      **kwargs: attributes of each test.
    """
    if emulated:
        data = data + ["@emulators//:installed"]
        kwargs["tags"] = kwargs.get("tags", []) + ["emulated"]
    for src in srcs:
        native.sh_test(
            name = src + ".test",
            size = "small",
            srcs = ["//tools/lit:run.sh"],
            args = ["$(rootpath %s)" % src],
            data = [src, "//tools/lit:lit.cfg.py", "@toolchain//:test_tools"] + tools + data,
            env = {
                "WEFT_TOOLCHAIN_DIR": TOOLCHAIN_DIR,
                "WEFT_TOOLS": " ".join(["$(rootpath %s)" % tool for tool in tools]),
            },
            **kwargs
        )
    native.test_suite(name = name, tests = [src + ".test" for src in srcs])
