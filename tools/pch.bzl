"""Precompiles a header for the `pch` attribute of the macros in defs.bzl."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

def _compile_command(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts,
    )
    return [toolchain.compiler_executable] + cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = ACTION_NAMES.cpp_compile,
        variables = variables,
    )

def _precompiled_header_impl(ctx):
    pch = ctx.actions.declare_file(ctx.label.name + ".pch")
    command = _compile_command(ctx)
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
