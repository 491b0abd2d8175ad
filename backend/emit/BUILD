load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "emit",
    srcs = glob(["*.cpp"]),
    hdrs = glob(["*.h"]),
    pch = "llvm",
    visibility = ["//backend:__subpackages__"],
    deps = ["//third_party:llvm"],
)
