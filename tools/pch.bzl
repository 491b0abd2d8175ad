"""Precompiles a header for the `pch` attribute of the macros in defs.bzl."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load(":cc_command.bzl", "cxx_command")

def _precompiled_header_impl(ctx):
    pch = ctx.actions.declare_file(ctx.label.name + ".pch")
    command = cxx_command(ctx)
    ctx.actions.run(
        executable = command[0],
        arguments = command[1:] + [
            "-iquote.",
            "-xc++-header",
            "-fpch-instantiate-templates",
            "-Xclang",
            "-fno-pch-timestamp",
            ctx.file.src.path,
            "-o",
            pch.path,
        ],
        inputs = [ctx.file.src, ctx.file._pins] + ctx.files.hdrs,
        outputs = [pch],
        # Keeps the checkout's path out of the file, so that checkouts share it.
        env = {"PWD": "/proc/self/cwd"},
        mnemonic = "PrecompileHeader",
    )
    headers = depset([pch, ctx.file.src] + ctx.files.hdrs)
    return [
        DefaultInfo(files = depset([pch])),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = headers)),
    ]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "hdrs": attr.label_list(allow_files = [".h"]),
        "src": attr.label(allow_single_file = [".h"], mandatory = True),
        "_pins": attr.label(allow_single_file = True, default = "@toolchain//:pins.txt"),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
