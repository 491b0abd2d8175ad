"""Makes Bazel tests of C programs whose output weft must not change."""

load("@rules_python//python:defs.bzl", "py_test")

_RUNNER = "//tests/execution/harness:runner.py"
_WEFT = "//compiler/driver:weft"
_EMULATORS = "@emulators//:installed"

# buildifier: disable=unnamed-macro
def weft_execution_tests(srcs, data = []):
    """Declares the tests `X.native`, `X.emulated` and `X.long` for each X.c.

    The suites `native`, `emulated` and `long` collect them. Wildcards such as
    //... leave out the last.

    Args:
      srcs: the programs. Where X.expected exists, the reference must print it.
      data: headers that the programs include.
    """
    for suite in ["native", "emulated", "long"]:
        tags = [suite] + (["manual"] if suite == "long" else [])
        stems = [src.removesuffix(".c") for src in srcs]
        for stem in stems:
            inputs = [stem + ".c", _WEFT] + ([] if suite == "native" else [_EMULATORS])
            py_test(
                name = "%s.%s" % (stem, suite),
                size = "large" if suite == "long" else "medium",
                srcs = [_RUNNER],
                main = _RUNNER,
                args = [suite] + ["$(rootpath %s)" % file for file in inputs],
                data = inputs + data + native.glob([stem + ".expected"], allow_empty = True) +
                       ["//tests/execution/harness:support"],
                tags = tags,
                deps = ["//tests/execution/harness"],
            )
        native.test_suite(name = suite, tests = ["%s.%s" % (stem, suite) for stem in stems], tags = tags[1:])
