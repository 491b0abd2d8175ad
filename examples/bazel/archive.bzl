"""What `http_archive` does, for an archive in the workspace."""

def _local_archive_impl(ctx):
    ctx.watch(ctx.attr.archive)
    ctx.extract(ctx.attr.archive, stripPrefix = ctx.attr.strip_prefix)
    ctx.symlink(ctx.attr.build_file, "BUILD")

local_archive = repository_rule(
    implementation = _local_archive_impl,
    attrs = {
        "archive": attr.label(mandatory = True),
        "build_file": attr.label(mandatory = True),
        "strip_prefix": attr.string(),
    },
)
