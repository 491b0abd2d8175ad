load("//tools:defs.bzl", "weft_cc_binary")
load("//tools:lit.bzl", "weft_lit_tests")

weft_cc_binary(
    name = "weft-lower",
    testonly = True,
    srcs = ["Lower.cpp"],
    pch = "llvm",
    deps = [
        "//backend",
        "//compiler/ir",
        "//third_party:mlir",
    ],
)

weft_lit_tests(
    srcs = glob(["*.mlir"]),
    tools = [":weft-lower"],
)
