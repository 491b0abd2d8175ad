load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "emit",
    visibility = ["//compiler/vectorize:__subpackages__"],
    deps = [
        "//compiler/transforms/guards",
        "//compiler/transforms/simplify",
        "//compiler/vectorize:plan",
        "//compiler/vectorize/legality",
    ],
)
