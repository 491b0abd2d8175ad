workspace(name = "weft")

load("//third_party:repositories.bzl", "toolchain_repository")

toolchain_repository(name = "toolchain")

register_toolchains("@toolchain//:toolchain")
