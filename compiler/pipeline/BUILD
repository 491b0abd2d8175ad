load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "pipeline",
    srcs = glob(
        ["*.cpp"],
        exclude = ["*Test.cpp"],
    ),
    hdrs = glob(["*.h"]),
    pch = "mlir",
    visibility = ["//compiler:__subpackages__"],
    deps = [
        "//backend",
        "//compiler/transforms/pieces",
        "//compiler/transforms/raise",
        "//compiler/transforms/records",
        "//compiler/vectorize",
    ],
)
