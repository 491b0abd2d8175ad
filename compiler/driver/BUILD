load("//tools:defs.bzl", "weft_cc_binary", "weft_cc_library")

weft_cc_library(
    name = "options",
    srcs = ["Options.cpp"],
    hdrs = [
        "OptionTable.h",
        "Options.h",
    ],
    deps = ["//third_party:clang"],
)

weft_cc_library(
    name = "kernel_action",
    srcs = [
        "KernelAction.cpp",
        "KernelBuilder.cpp",
        "KernelBuilder.h",
        "Verdicts.cpp",
        "Verdicts.h",
    ],
    hdrs = ["KernelAction.h"],
    pch = "clang",
    deps = [
        ":options",
        "//backend/dispatch",
        "//compiler/ir",
        "//compiler/pipeline",
        "//compiler/report",
        "//frontend",
        "//third_party:clang",
    ],
)

weft_cc_library(
    name = "driver",
    srcs = [
        "AssembleJob.cpp",
        "CompileJob.cpp",
        "Driver.cpp",
        "Reporter.cpp",
        "Reporter.h",
        "Support.cpp",
        "Support.h",
    ],
    hdrs = ["Driver.h"],
    deps = [
        ":kernel_action",
        ":options",
        "//compiler/report",
        "//third_party:absl",
        "//third_party:clang",
        "//third_party:toolchain_dir",
    ],
)

weft_cc_binary(
    name = "weft",
    srcs = ["WeftMain.cpp"],
    data = [
        "include/weft_cpu.h",
        ":ld.lld",
    ],
    visibility = ["//:__subpackages__"],
    deps = [":driver"],
)

weft_cc_binary(
    name = "ld.lld",
    srcs = ["LinkerMain.cpp"],
    visibility = ["//:__subpackages__"],
    deps = ["//third_party:lld"],
)

genrule(
    name = "public_header",
    srcs = ["//runtime:include/weft_cpu.h"],
    outs = ["include/weft_cpu.h"],
    cmd = "cp $< $@",
)

weft_cc_binary(
    name = "weft-opt",
    srcs = ["WeftOptMain.cpp"],
    pch = "mlir",
    visibility = ["//:__subpackages__"],
    deps = [
        "//compiler/ir",
        "//compiler/pipeline",
        "//third_party:mlir",
    ],
)
