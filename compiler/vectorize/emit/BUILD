load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "emit",
    srcs = glob(
        ["*.cpp"],
        exclude = ["*Test.cpp"],
    ),
    hdrs = glob(["*.h"]),
    pch = "mlir",
    visibility = ["//compiler/vectorize:__subpackages__"],
    deps = [
        "//compiler/transforms/guards",
        "//compiler/transforms/simplify",
        "//compiler/vectorize:plan",
        "//compiler/vectorize/legality",
    ],
)
