load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "affine",
    deps = [
        "//compiler/analysis",
    ],
)
