load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "reroll",
    deps = [
        "//compiler/transforms/guards",
        "//compiler/transforms/version",
    ],
)
