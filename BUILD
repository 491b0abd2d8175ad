load("//tools:executable_alias.bzl", "executable_alias")

exports_files([".clang-tidy"])

executable_alias(
    name = "weft",
    actual = "//compiler/driver:weft",
    visibility = ["//:__subpackages__"],
)
