load("//tools:defs.bzl", "weft_cc_binary", "weft_cc_library")

weft_cc_library(
    name = "options",
    srcs = ["Options.cpp"],
    hdrs = ["Options.h"],
    deps = ["//third_party:clang"],
)

weft_cc_library(
    name = "driver",
    srcs = [
        "AssembleJob.cpp",
        "CompileJob.cpp",
        "Driver.cpp",
        "Support.cpp",
        "Support.h",
    ],
    hdrs = ["Driver.h"],
    deps = [
        ":options",
        "//third_party:absl",
        "//third_party:clang",
        "//third_party:toolchain_dir",
    ],
)

weft_cc_binary(
    name = "weft",
    srcs = ["WeftMain.cpp"],
    data = [":ld.lld"],
    visibility = ["//:__subpackages__"],
    deps = [":driver"],
)

weft_cc_binary(
    name = "ld.lld",
    srcs = ["LinkerMain.cpp"],
    visibility = ["//:__subpackages__"],
    deps = ["//third_party:lld"],
)
