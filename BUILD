load("//tools:executable_alias.bzl", "executable_alias")

executable_alias(
    name = "weft",
    actual = "//compiler/driver:weft",
    visibility = ["//:__subpackages__"],
)
