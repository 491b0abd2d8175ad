load("@rules_python//python:defs.bzl", "py_binary", "py_library", "py_test")

TOOLS = [
    "//compiler/driver:weft",
    "@emulators//:installed",
]

TOOL_PATHS = ["$(rootpath %s)" % tool for tool in TOOLS]

py_library(
    name = "generator",
    srcs = glob(
        ["*.py"],
        exclude = [
            "*_test.py",
            "plant.py",
        ],
    ),
    data = glob([
        "*.c",
        "*.h",
    ]) + [
        "textbook_nests.txt",
        "//tests/execution/harness:support",
    ],
    deps = ["//tests/execution/harness"],
)

py_binary(
    name = "hunt",
    srcs = ["hunt.py"],
    args = TOOL_PATHS,
    data = TOOLS,
    deps = [":generator"],
)

[
    py_test(
        name = name,
        srcs = ["hunt.py"],
        args = TOOL_PATHS + options + ["--min-vectorized=0.5"],
        data = TOOLS,
        main = "hunt.py",
        deps = [":generator"],
    )
    for name, options in {
        "emulated_test": [
            "--emulated",
            "--count=20",
        ],
        "native_test": ["--count=80"],
    }.items()
]

py_test(
    name = "trial_test",
    size = "small",
    srcs = ["trial_test.py"],
    args = TOOL_PATHS,
    data = TOOLS,
    deps = [":generator"],
)
