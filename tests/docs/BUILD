load("@rules_python//python:defs.bzl", "py_test")

WEFT = "//compiler/driver:weft"

py_test(
    name = "manual_test",
    srcs = [
        "manual_test.py",
        "pages.py",
    ],
    data = [
        "variables.h",
        WEFT,
        "//:manual",
        "//compiler/driver:weft-opt",
        "//packaging/help:man",
        "//tests/execution:sources",
        "//tests/execution/harness:support",
        "@builds//:installed",
        "@debuggers//:installed",
        "@emulators//:installed",
    ],
    tags = [
        "builds",
        "emulated",
    ],
)
