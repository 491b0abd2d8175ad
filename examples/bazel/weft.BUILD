load(":share/weft/toolchain.bzl", "weft_toolchain")

weft_toolchain(
    name = "toolchain",
    sysroot = "@sysroot//:files",
)
