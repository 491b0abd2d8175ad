load("//tools:lit.bzl", "weft_lit_tests")

weft_lit_tests(srcs = glob([
    "*.c",
    "*.mlir",
]))
