"""Gives custom rules the command line that Bazel uses to compile C and C++."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")

def cxx_command(ctx, context = None):
    """Returns the compiler and its flags, with no input or output file.

    Args:
      ctx: a rule or aspect context with the C++ toolchain and fragment.
      context: the CompilationContext whose include paths and defines apply.

    Returns:
      A list of arguments.
    """
    context = context or cc_common.create_compilation_context()
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts,
        include_directories = context.includes,
        quote_include_directories = context.quote_includes,
        system_include_directories = context.system_includes,
        preprocessor_defines = depset(transitive = [context.defines, context.local_defines]),
    )
    return [toolchain.compiler_executable] + cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = ACTION_NAMES.cpp_compile,
        variables = variables,
    )
