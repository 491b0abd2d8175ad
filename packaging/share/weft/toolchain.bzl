"""Makes an unpacked release of weft a Bazel toolchain for x86-64 Linux."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")

_COMPILE = [
    ACTION_NAMES.assemble,
    ACTION_NAMES.c_compile,
    ACTION_NAMES.cpp_compile,
    ACTION_NAMES.preprocess_assemble,
]

_LINK = [
    ACTION_NAMES.cpp_link_dynamic_library,
    ACTION_NAMES.cpp_link_executable,
    ACTION_NAMES.cpp_link_nodeps_dynamic_library,
]

# Remote execution turns links into copies, which would not find their libraries from bin.
_TOOLS = {
    "ar": "lib/weft/bin/llvm-ar",
    "cpp": "bin/weft",
    "gcc": "bin/weft",
    "ld": "bin/ld.lld",
    "nm": "lib/weft/bin/llvm-nm",
    "objcopy": "lib/weft/bin/llvm-objcopy",
    "objdump": "/bin/false",  # Bazel wants the name, but runs no such tool.
    "strip": "lib/weft/bin/llvm-strip",
}

def _flags(actions, flags):
    return flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])

def _folder(label):
    return "/".join([part for part in [label.workspace_root, label.package] if part]) or "."

def _config_impl(ctx):
    # A relative path keeps the sandbox out of dependency files and debug information.
    resources = ["-resource-dir", _folder(ctx.label) + "/lib/clang/21"]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "weft",
        compiler = "clang",
        target_cpu = "k8",
        target_libc = "glibc",
        target_system_name = "x86_64-unknown-linux-gnu",
        builtin_sysroot = _folder(ctx.attr.sysroot.label),
        tool_paths = [tool_path(name = name, path = path) for name, path in _TOOLS.items()],
        features = [
            feature(name = "default_compile_flags", enabled = True, flag_sets = [
                _flags(_COMPILE, resources + ["-ffile-compilation-dir=."]),
            ]),
            feature(name = "default_link_flags", enabled = True, flag_sets = [
                _flags(_LINK, resources + ["-fuse-ld=lld", "-Wl,--push-state,--as-needed,-lm,--pop-state"]),
            ]),
            feature(name = "dbg", flag_sets = [_flags(_COMPILE, ["-g"])]),
            feature(name = "opt", flag_sets = [_flags(_COMPILE, ["-O2", "-DNDEBUG"])]),
            feature(name = "supports_pic", enabled = True),
        ],
    )

_config = rule(
    implementation = _config_impl,
    attrs = {"sysroot": attr.label(mandatory = True)},
    provides = [CcToolchainConfigInfo],
)

def weft_toolchain(name, sysroot):
    """Declares the toolchain. Call it from a BUILD file in the release's top folder.

    Args:
      name: the target to give to `register_toolchains`.
      sysroot: a filegroup of the C library's headers and libraries, whose package is their root.
    """
    patterns = {
        "binutils": ["lib/weft/bin/*"],
        "compiler": ["bin/weft", "lib/clang/*/include/**", "lib/clang/*/share/*"],
        "linker": ["bin/weft", "bin/ld.lld", "lib/clang/*/lib/**", "lib/weft/gcc/*", "lib/weft/openmp/*"],
    }
    for part, files in patterns.items():
        native.filegroup(
            name = "%s_%s" % (name, part),
            srcs = native.glob(files + ["lib/weft/lib/*"]) + ([] if part == "binutils" else [sysroot]),
        )
    native.filegroup(name = name + "_all", srcs = ["%s_%s" % (name, part) for part in patterns])
    _config(name = name + "_config", sysroot = sysroot)
    cc_toolchain(
        name = name + "_cc",
        all_files = name + "_all",
        ar_files = name + "_binutils",
        as_files = name + "_compiler",
        compiler_files = name + "_compiler",
        dwp_files = name + "_binutils",
        linker_files = name + "_linker",
        objcopy_files = name + "_binutils",
        strip_files = name + "_binutils",
        supports_param_files = True,
        toolchain_config = name + "_config",
    )
    platform = [Label("@platforms//cpu:x86_64"), Label("@platforms//os:linux")]
    native.toolchain(
        name = name,
        exec_compatible_with = platform,
        target_compatible_with = platform,
        toolchain = name + "_cc",
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )
