load("//tools:lit.bzl", "weft_lit_tests")

weft_lit_tests(
    srcs = glob([
        "*.c",
        "*.test",
    ]),
    tools = ["//compiler/driver:weft"],
)
