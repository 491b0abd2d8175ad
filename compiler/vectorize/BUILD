load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "plan",
    srcs = ["Plan.cpp"],
    hdrs = ["Plan.h"],
    pch = "mlir",
    visibility = [":__subpackages__"],
    deps = ["//third_party:mlir"],
)

weft_cc_library(
    name = "vectorize",
    srcs = glob(
        ["*.cpp"],
        exclude = [
            "Plan.cpp",
            "*Test.cpp",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["Plan.h"],
    ),
    pch = "mlir",
    visibility = ["//compiler/pipeline:__pkg__"],
    deps = [
        "//backend:target",
        "//compiler/transforms/affine",
        "//compiler/transforms/append",
        "//compiler/transforms/flatten",
        "//compiler/transforms/forward",
        "//compiler/transforms/guards",
        "//compiler/transforms/math",
        "//compiler/transforms/narrow",
        "//compiler/transforms/promote",
        "//compiler/transforms/raise",
        "//compiler/transforms/records",
        "//compiler/transforms/reduce",
        "//compiler/transforms/reroll",
        "//compiler/transforms/schedule",
        "//compiler/transforms/split",
        "//compiler/transforms/unroll",
        "//compiler/vectorize/emit",
    ],
)
