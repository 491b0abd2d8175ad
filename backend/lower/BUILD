load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "lower",
    srcs = glob(["*.cpp"]),
    hdrs = glob(["*.h"]),
    pch = "llvm",
    visibility = ["//backend:__pkg__"],
    deps = [
        "//backend/emit",
        "//compiler/ir",
        "//third_party:mlir",
    ],
)
