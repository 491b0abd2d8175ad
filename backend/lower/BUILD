load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "lower",
    srcs = glob(["*.cpp"]),
    hdrs = glob(["*.h"]),
    implementation_deps = ["//compiler/ir:avx512"],
    pch = "llvm",
    visibility = [
        "//backend:__pkg__",
        "//compiler/transforms/math:__pkg__",
    ],
    deps = [
        "//backend/emit",
        "//compiler/ir",
        "//third_party:mlir",
    ],
)
