load("@rules_python//python:defs.bzl", "py_test")
load("//tools:lit.bzl", "weft_lit_tests")

WEFT = "//compiler/driver:weft"

weft_lit_tests(
    srcs = ["command.test"],
    tools = [WEFT],
)

py_test(
    name = "page_test",
    srcs = [
        "browser.py",
        "page_test.py",
    ],
    data = [
        WEFT,
        "@chromium//:installed",
    ],
    env = {
        "CHROMIUM": "$(rootpath @chromium//:installed)",
        "WEFT": "$(rootpath %s)" % WEFT,
    },
    tags = ["debian"],
)
