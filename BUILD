load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")
load("//tools:executable_alias.bzl", "executable_alias")

exports_files([".clang-tidy"])

executable_alias(
    name = "weft",
    actual = "//compiler/driver:weft",
    visibility = ["//:__subpackages__"],
)

filegroup(
    name = "manual",
    srcs = glob([
        "*.md",
        "docs/**",
    ]) + ["LICENSE"],
    visibility = [
        "//packaging:__pkg__",
        "//tests/docs:__pkg__",
    ],
)

genrule(
    name = "release",
    srcs = [
        "//packaging:archive.py",
        "//packaging:tree",
    ],
    outs = ["weft.tar.gz"],
    cmd = "'%s/bin/python' $(SRCS) $@" % TOOLCHAIN_DIR,
    tags = ["no-cache"],
    visibility = ["//tests/release:__pkg__"],
)

sh_binary(
    name = "install",
    srcs = ["//packaging:install.sh"],
    data = [":release"],
)
