load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "raise",
    deps = [
        "//compiler/transforms/forward",
        "//compiler/transforms/guards",
        "//compiler/transforms/promote",
        "//compiler/transforms/simplify",
    ],
)
