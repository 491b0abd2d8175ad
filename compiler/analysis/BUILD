load("//tools:defs.bzl", "weft_cc_library", "weft_cc_test")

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

weft_cc_test(
    name = "dependence_test",
    srcs = ["DependenceTest.cpp"],
    pch = "mlir",
    deps = [
        ":analysis",
        "//compiler/ir",
        "//third_party:gtest_main",
        "//third_party:mlir",
    ],
)
