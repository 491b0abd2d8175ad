load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "analysis",
    srcs = glob(
        ["*.cpp"],
        exclude = ["*Test.cpp"],
    ),
    hdrs = glob(["*.h"]),
    pch = "mlir",
    visibility = ["//compiler:__subpackages__"],
    deps = [
        "//compiler/ir",
        "//third_party:isl",
    ],
)
