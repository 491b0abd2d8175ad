load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "legality",
    visibility = ["//compiler/vectorize:__subpackages__"],
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/guards",
    ],
)
