load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "legality",
    srcs = glob(
        ["*.cpp"],
        exclude = ["*Test.cpp"],
    ),
    hdrs = glob(["*.h"]),
    pch = "mlir",
    visibility = ["//compiler/vectorize:__subpackages__"],
    deps = [
        "//compiler/analysis",
        "//compiler/transforms/guards",
    ],
)
