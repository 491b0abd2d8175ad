load("//tools:defs.bzl", "weft_cc_binary", "weft_cc_library")

exports_files(["Setup.h"])

# Only the set-ups run from these objects: the kernels are loaded at run time.
weft_cc_library(
    name = "setups",
    srcs = ["//benchmarks:kernels"],
    hdrs = ["Setup.h"],
    copts = ["-include benchmarks/runner/Setup.h"],
    alwayslink = True,
)

weft_cc_binary(
    name = "runner",
    srcs = [
        "Buffer.cpp",
        "Buffer.h",
        "Main.cpp",
        "Workload.cpp",
        "Workload.h",
    ],
    linkopts = ["-ldl"],
    visibility = ["//benchmarks:__pkg__"],
    deps = [
        ":setups",
        "//third_party:absl",
        "//third_party:benchmark",
    ],
)
