"""Gives a program a second place in bazel-bin, which `alias` does not."""

def _executable_alias_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.executable.actual, is_executable = True)
    return [DefaultInfo(executable = link, runfiles = ctx.attr.actual[DefaultInfo].default_runfiles)]

executable_alias = rule(
    implementation = _executable_alias_impl,
    attrs = {"actual": attr.label(executable = True, cfg = "target", mandatory = True)},
    executable = True,
)
