load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "pieces",
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/simplify",
    ],
)
