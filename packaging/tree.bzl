"""Lays out the folder that a release archives."""

load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

def _release_tree_impl(ctx):
    tree = ctx.actions.declare_directory("weft")
    args = ctx.actions.args()
    args.add_all([ctx.file._stage, tree.path, TOOLCHAIN_DIR])
    args.add_all("--tools", ctx.attr.llvm_tools)
    for target, place in ctx.attr.files.items():
        is_folder = place == "" or place.endswith("/")
        for file in target.files.to_list():
            name = file.short_path.removeprefix(target.label.package + "/") if is_folder else ""
            args.add_all("--file", [file.path, place + name])
    ctx.actions.run(
        executable = TOOLCHAIN_DIR + "/bin/python",
        arguments = [args],
        inputs = ctx.files.files + [ctx.file._stage, ctx.file._pins],
        outputs = [tree],
        # It is quick to make, and huge.
        execution_requirements = {"no-cache": ""},
        mnemonic = "ReleaseTree",
    )
    return [DefaultInfo(files = depset([tree]), runfiles = ctx.runfiles([tree]))]

release_tree = rule(
    implementation = _release_tree_impl,
    attrs = {
        "files": attr.label_keyed_string_dict(
            doc = "Each target's path, or a folder that gets its files under their paths in their package.",
            allow_files = True,
        ),
        "llvm_tools": attr.string_list(doc = "Programs to take from the toolchain."),
        "_pins": attr.label(default = "@toolchain//:pins.txt", allow_single_file = True),
        "_stage": attr.label(default = ":stage.py", allow_single_file = True),
    },
)
