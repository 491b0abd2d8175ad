load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "narrow",
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/guards",
    ],
)
