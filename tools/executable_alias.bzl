"""Gives a program a second place or name in bazel-bin, which `alias` does not."""

def _executable_alias_impl(ctx):
    link = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = link, target_file = ctx.executable.actual, is_executable = True)
    return [DefaultInfo(executable = link, runfiles = ctx.attr.actual[DefaultInfo].default_runfiles)]

executable_alias = rule(
    implementation = _executable_alias_impl,
    attrs = {"actual": attr.label(executable = True, cfg = "target", mandatory = True)},
    executable = True,
)

def _relative_link_impl(ctx):
    link = ctx.actions.declare_symlink(ctx.label.name)
    ctx.actions.symlink(output = link, target_path = ctx.attr.to)
    return [DefaultInfo(files = depset([link]), runfiles = ctx.runfiles([link]))]

relative_link = rule(
    implementation = _relative_link_impl,
    attrs = {"to": attr.string(mandatory = True)},
    doc = "A link that does not depend on its target, which may so have the link as data.",
)
