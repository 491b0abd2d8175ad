load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "frontend",
    srcs = glob(
        [
            "*.cpp",
            "*.h",
            "lowering/*.cpp",
            "lowering/*.h",
        ],
        exclude = ["Frontend.h"],
    ),
    hdrs = ["Frontend.h"],
    pch = "clang",
    visibility = ["//compiler:__subpackages__"],
    deps = [
        "//compiler/ir",
        "//third_party:clang",
        "//third_party:mlir",
    ],
)
