load("//tools:defs.bzl", "weft_cc_library", "weft_cc_test")

weft_cc_library(
    name = "math",
    srcs = [
        "Coefficients.h",
        "ErrorFunction.cpp",
        "ExpandMath.cpp",
        "Exponential.cpp",
        "Functions.h",
        "Lanes.cpp",
        "Lanes.h",
        "Logarithm.cpp",
        "Trigonometric.cpp",
    ],
    hdrs = ["ExpandMath.h"],
    implementation_deps = [
        "//backend:target",
        "//compiler/ir:avx512",
    ],
    pch = "mlir",
    visibility = ["//compiler:__subpackages__"],
    deps = [
        "//compiler/ir",
        "//third_party:mlir",
    ],
)

weft_cc_test(
    name = "math_test",
    srcs = ["ExpandMathTest.cpp"],
    pch = "llvm",
    deps = [
        ":math",
        "//backend:target",
        "//backend/lower",
        "//compiler/ir",
        "//third_party:absl",
        "//third_party:gtest_main",
        "//third_party:mlir",
    ],
)
