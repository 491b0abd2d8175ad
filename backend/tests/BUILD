load("@rules_python//python:defs.bzl", "py_test")
load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")
load("//tools:defs.bzl", "weft_cc_binary")
load("//tools:lit.bzl", "weft_lit_tests")

weft_cc_binary(
    name = "weft-lower",
    testonly = True,
    srcs = ["Lower.cpp"],
    pch = "llvm",
    deps = [
        "//backend",
        "//compiler/ir",
        "//third_party:mlir",
    ],
)

weft_lit_tests(
    srcs = glob(["*.mlir"]),
    tools = [":weft-lower"],
)

NATIVE = [
    "sse2",
    "sse4",
    "avx2",
    "avx512",
    "avx512_256",
    "vbmi2",
]

EMULATED = [
    "neon",
    "neon_with_sve",
    "sve",
    "sve2",
    "rvv",
    "rvv_fixed",
]

[
    py_test(
        name = "ops_" + target,
        size = "small",
        srcs = [
            "cases.py",
            "ops_test.py",
        ],
        args = [
            target,
            "$(rootpath :weft-lower)",
            TOOLCHAIN_DIR,
        ] + ["$(rootpath %s)" % stamp for stamp in emulators],
        data = [
            "run_cases.c",
            ":weft-lower",
        ] + emulators,
        main = "ops_test.py",
        tags = ["emulated"] if emulators else [],
    )
    for targets, emulators in [
        (NATIVE, []),
        (
            EMULATED,
            ["@emulators//:installed"],
        ),
    ]
    for target in targets
]
