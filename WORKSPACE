workspace(name = "weft")

load("//third_party:repositories.bzl", "emulators_repository", "toolchain_repository")

toolchain_repository(name = "toolchain")

emulators_repository(name = "emulators")

register_toolchains("@toolchain//:all")
