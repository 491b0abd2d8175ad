load("//tools:defs.bzl", "weft_cc_library", "weft_cc_test")

weft_cc_library(
    name = "variants",
    srcs = ["Variants.cpp"],
    hdrs = ["Variants.h"],
    deps = [
        "//backend:target",
        "//runtime:variants",
        "//third_party:llvm",
    ],
)

weft_cc_test(
    name = "VariantsTest",
    srcs = ["VariantsTest.cpp"],
    deps = [
        ":variants",
        "//third_party:gtest_main",
    ],
)

weft_cc_library(
    name = "dispatch",
    srcs = [
        "Counters.cpp",
        "Counters.h",
        "Entry.cpp",
        "Entry.h",
        "Import.cpp",
        "Import.h",
        "KernelLinker.cpp",
        "Runtime.cpp",
    ],
    hdrs = [
        "KernelLinker.h",
        "Runtime.h",
    ],
    pch = "llvm",
    visibility = ["//compiler/driver:__pkg__"],
    deps = [
        ":variants",
        "//backend",
        "//compiler/ir",
        "//runtime:bitcode",
        "//third_party:absl",
        "//third_party:mlir",
    ],
)

weft_cc_test(
    name = "KernelLinkerTest",
    srcs = ["KernelLinkerTest.cpp"],
    pch = "llvm",
    deps = [
        ":dispatch",
        "//compiler/ir",
        "//third_party:gtest_main",
    ],
)
