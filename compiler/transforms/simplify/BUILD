load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "simplify",
    deps = [
        "//compiler/analysis",
    ],
)
