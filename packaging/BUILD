load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")
load("//tools:defs.bzl", "weft_cc_binary")
load(":tree.bzl", "release_tree")

exports_files([
    "archive.py",
    "install.sh",
])

LLVM_TOOLS = [
    "llvm-ar",
    "llvm-cov",
    "llvm-nm",
    "llvm-objcopy",
    "llvm-profdata",
    "llvm-symbolizer",
]

release_tree(
    name = "tree",
    files = {
        "//:manual": "share/doc/weft/",
        "//compiler/driver:relocatable": "bin/weft",
        "//examples:sources": "share/doc/weft/examples/",
        "//packaging/help:bash": "share/bash-completion/completions/weft",
        "//packaging/help:man": "share/man/man1/weft.1",
        "//runtime:include/weft_cpu.h": "include/weft_cpu.h",
        "//runtime:weft_runtime": "lib/",
        ":libLLVM.so.21.1": "lib/weft/lib/",
        ":share": "",
    },
    llvm_tools = LLVM_TOOLS,
    visibility = [
        "//:__pkg__",
        "//tests/release:__pkg__",
    ],
)

filegroup(
    name = "share",
    srcs = glob(["share/**"]),
    visibility = ["//:__subpackages__"],
)

# The toolchain's libLLVM is as large as weft. This one holds only what the tools call.
weft_cc_binary(
    name = "libLLVM.so.21.1",
    additional_linker_inputs = ["tools.ld"],
    features = ["-toolchain_run_path"],
    linkopts = [
        "$(location tools.ld)",
        "-Wl,-soname,libLLVM.so.21.1,-z,defs,--undefined-version",
    ],
    linkshared = True,
    deps = [
        "//third_party:llvm",
        "//third_party:omitted_targets",
    ],
)

genrule(
    name = "tools_symbols",
    srcs = [
        "symbols.sh",
        "@toolchain//:pins.txt",
    ],
    outs = ["tools.ld"],
    cmd = "$(location symbols.sh) '%s/bin' %s >$@" % (
        TOOLCHAIN_DIR,
        " ".join(LLVM_TOOLS),
    ),
)
