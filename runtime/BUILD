load("//tools:defs.bzl", "weft_cc_library", "weft_cc_test")
load("//tools:lit.bzl", "weft_lit_tests")

package(default_visibility = [
    "//backend:__subpackages__",
    "//compiler/driver:__pkg__",
    "//packaging:__subpackages__",
    "//tests:__subpackages__",
])

ARCHITECTURES = {
    # Outlined atomics would need libgcc.
    "aarch64": "-march=armv8-a -mno-outline-atomics",
    "riscv64": "-march=rv64gc",
    "x86_64": "-march=x86-64",
}

HEADERS = [
    "Host.h",
    "Machine.h",
    "Runtime.h",
    "include/weft_cpu.h",
]

exports_files(["include/weft_cpu.h"])

weft_cc_library(
    name = "variants",
    hdrs = ["Variants.h"],
)

# libweft_runtime.a, for programs that use weft_cpu.h with another compiler.
weft_cc_library(
    name = "weft_runtime",
    srcs = ["Runtime.cpp"],
    hdrs = HEADERS,
    copts = [
        "-fno-exceptions",
        "-fvisibility=hidden",
    ],
    deps = [":variants"],
)

filegroup(
    name = "sources",
    srcs = HEADERS + [
        "Runtime.cpp",
        "Variants.h",
    ],
)

[genrule(
    name = architecture + "_bitcode",
    srcs = [
        ":sources",
        "@toolchain//:bin/clang",
        "@toolchain//:pins.txt",
    ],
    outs = [architecture + ".bc"],
    cmd = " ".join([
        "$(location @toolchain//:bin/clang) --target=%s-unknown-linux-gnu" % architecture,
        "-std=c++20 -Oz -Wall -Werror -ffreestanding -nostdlibinc -fno-exceptions",
        "-fPIC -fvisibility=hidden -fno-ident",
        flags,
        "-I. -emit-llvm -c runtime/Runtime.cpp -o $@",
    ]),
) for architecture, flags in ARCHITECTURES.items()]

weft_cc_library(
    name = "bitcode",
    srcs = ["Bitcode.cpp"],
    hdrs = ["Bitcode.h"],
    copts = ["--embed-dir=$(BINDIR)"],
    textual_hdrs = [architecture + ".bc" for architecture in ARCHITECTURES],
    deps = [":variants"],
)

weft_cc_test(
    name = "MachineTest",
    srcs = ["MachineTest.cpp"],
    deps = [
        ":weft_runtime",
        "//third_party:gtest_main",
    ],
)

weft_lit_tests(
    srcs = [
        "test/choice.c",
        "test/race.c",
    ],
    data = [
        "x86_64.bc",
        ":sources",
    ],
    tools = [],
)

weft_lit_tests(
    name = "emulated",
    srcs = ["test/cpus.c"],
    data = [architecture + ".bc" for architecture in ARCHITECTURES] + ["include/weft_cpu.h"],
    emulated = True,
    tools = [],
)
