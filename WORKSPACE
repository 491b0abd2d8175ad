workspace(name = "weft")

load("//third_party:repositories.bzl", "packages_repository", "toolchain_repository")

toolchain_repository(name = "toolchain")

packages_repository(
    name = "emulators",
    packages = "//third_party:debian-emulators.txt",
    tag = "emulated",
)

packages_repository(
    name = "builds",
    packages = "//third_party:conda-builds.txt",
    tag = "builds",
)

packages_repository(
    name = "distcc",
    packages = "//third_party:debian-distcc.txt",
    tag = "debian",
)

packages_repository(
    name = "libc",
    packages = "//third_party:debian-libc.txt",
    tag = "debian",
)

packages_repository(
    name = "chromium",
    packages = "//third_party:debian-chromium.txt",
    tag = "debian",
)

packages_repository(
    name = "debuggers",
    packages = "//third_party:conda-debuggers.txt",
    tag = "builds",
)

register_toolchains("@toolchain//:all")
