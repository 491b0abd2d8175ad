load("//tools:defs.bzl", "weft_pass_library")

weft_pass_library(
    name = "guards",
    deps = [
        "//compiler/analysis",
    ],
)
