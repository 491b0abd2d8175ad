load("//tools:defs.bzl", "weft_cc_binary", "weft_cc_library")
load("//tools:executable_alias.bzl", "relative_link")

weft_cc_library(
    name = "option_table",
    hdrs = ["OptionTable.h"],
    visibility = ["//packaging/help:__pkg__"],
)

weft_cc_library(
    name = "options",
    srcs = ["Options.cpp"],
    hdrs = ["Options.h"],
    deps = [
        ":option_table",
        "//third_party:clang",
    ],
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
        "Libraries.cpp",
        "Libraries.h",
        "Linker.cpp",
        "Reporter.cpp",
        "Reporter.h",
        "Support.cpp",
        "Support.h",
    ],
    hdrs = ["Driver.h"],
    # Relocating LLVM's tables would be a large part of starting up.
    linkopts = ["-no-pie"],
    deps = [
        ":kernel_action",
        ":options",
        "//compiler/report",
        "//third_party:absl",
        "//third_party:clang",
        "//third_party:lld",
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
    deps = [
        ":driver",
        "//third_party:toolchain_dir",
    ],
)

# The same program, with no path of the machine that built it.
weft_cc_binary(
    name = "relocatable",
    srcs = ["WeftMain.cpp"],
    features = ["-toolchain_run_path"],
    linkopts = [
        # Unlike the newer tag, this run path wins over LD_LIBRARY_PATH.
        "-Wl,--disable-new-dtags,-rpath,$$ORIGIN/../lib/weft/lib",
    ],
    local_defines = ["WEFT_TOOLCHAIN_DIR='\"\"'"],
    visibility = ["//packaging:__pkg__"],
    deps = [":driver"],
)

relative_link(
    name = "ld.lld",
    to = "weft",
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
