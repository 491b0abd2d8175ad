load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "forward",
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/simplify",
    ],
)
