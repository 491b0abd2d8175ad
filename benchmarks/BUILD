load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

filegroup(
    name = "kernels",
    srcs = glob(["kernels/*/*.c"]),
    visibility = ["//:__subpackages__"],
)

DATA = glob([
    "*.py",
    "yardsticks/*/*",
]) + [
    ":kernels",
    "//benchmarks/runner",
    "//compiler/driver:weft",
]

ENV = {
    "WEFT": "$(rootpath //compiler/driver:weft)",
    "WEFT_TOOLCHAIN_DIR": TOOLCHAIN_DIR,
}

sh_binary(
    name = "compare",
    srcs = ["python.sh"],
    data = DATA + [
        "//third_party:conda-peers.txt",
        "//third_party:debian-polly.txt",
        "//third_party:install.sh",
    ],
    env = ENV | {"PYTHON_MODULE": "benchmarks.compare"},
)

[
    sh_test(
        name = name,
        srcs = ["python.sh"],
        data = DATA,
        env = ENV | {"PYTHON_MODULE": "benchmarks." + name},
    )
    for name in [
        "compare_test",
        "intrinsics_test",
        "kernels_test",
    ]
]

EMULATED_DATA = DATA + glob(["emulated/*"]) + [
    "//benchmarks/runner:Setup.h",
    "@emulators//:installed",
]

EMULATED_ENV = ENV | {"WEFT_EMULATORS": "$(rootpath @emulators//:installed)"}

sh_binary(
    name = "count",
    srcs = ["python.sh"],
    data = EMULATED_DATA + [
        "//third_party:conda-peers.txt",
        "//third_party:install.sh",
    ],
    env = EMULATED_ENV | {"PYTHON_MODULE": "benchmarks.emulated.count"},
    tags = ["emulated"],
)

sh_test(
    name = "count_test",
    srcs = ["python.sh"],
    data = EMULATED_DATA,
    env = EMULATED_ENV | {"PYTHON_MODULE": "benchmarks.emulated.count_test"},
    tags = ["emulated"],
)
