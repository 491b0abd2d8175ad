load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "append",
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/guards",
        "//compiler/transforms/simplify",
    ],
)
