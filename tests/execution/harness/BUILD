load("@rules_python//python:defs.bzl", "py_library", "py_test")

package(default_visibility = ["//tests:__subpackages__"])

exports_files(["runner.py"])

filegroup(
    name = "support",
    srcs = [
        "sizes.h",
        "support.c",
        "support.h",
    ],
)

py_library(
    name = "harness",
    srcs = [
        "matrix.py",
        "runner.py",
    ],
)

py_test(
    name = "runner_test",
    size = "small",
    srcs = ["runner_test.py"],
    deps = [":harness"],
)
