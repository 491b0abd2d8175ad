"""Runs clang-tidy on each C++ source as a cached action: `--config=tidy`."""

load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

def _headers(target, rule):
    libraries = [target] + getattr(rule.attr, "deps", []) + getattr(rule.attr, "implementation_deps", [])
    return depset(
        [file for file in rule.files.srcs if file.extension != "cpp"],
        transitive = [library[CcInfo].compilation_context.headers for library in libraries],
    )

def _clang_tidy_impl(target, ctx):
    if not ctx.rule.kind.startswith("cc_"):
        return []
    commands = [action.argv for action in target.actions if action.mnemonic == "CppCompile"]
    stamps = []
    for source in ctx.rule.files.srcs:
        if source.extension != "cpp":
            continue
        command = [command for command in commands if source.path in command][0]
        stamp = ctx.actions.declare_file("_tidy/%s/%s" % (ctx.label.name, source.short_path))
        ctx.actions.run_shell(
            # Its standard error only counts the warnings in system headers.
            command = 'log=$("$@" 2>&1) && touch "$STAMP" || { echo "$log"; exit 1; }',
            arguments = [
                TOOLCHAIN_DIR + "/bin/clang-tidy",
                "--quiet",
                "--config-file=" + ctx.file._config.path,
                source.path,
                "--",
            ] + command[1:],
            inputs = depset([source, ctx.file._config, ctx.file._pins], transitive = [_headers(target, ctx.rule)]),
            outputs = [stamp],
            env = {"STAMP": stamp.path},
            mnemonic = "ClangTidy",
            progress_message = "Tidying " + source.short_path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(tidy = stamps)]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {
        "_config": attr.label(allow_single_file = True, default = "//:.clang-tidy"),
        "_pins": attr.label(allow_single_file = True, default = "@toolchain//:pins.txt"),
    },
)
