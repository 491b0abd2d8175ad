load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "promote",
    deps = [
        "//compiler/transforms/guards",
        "//compiler/transforms/simplify",
    ],
)
