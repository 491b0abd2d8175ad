load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "schedule",
    deps = [
        "//compiler/transforms/guards",
        "//compiler/transforms/unroll",
    ],
)
