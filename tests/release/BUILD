load("@rules_python//python:defs.bzl", "py_library", "py_test")
load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

ENV = {"WEFT_TOOLCHAIN_DIR": TOOLCHAIN_DIR}

py_library(
    name = "support",
    srcs = ["support.py"],
    data = [
        "//packaging:tree",
        "@toolchain//:bin/llvm-readelf",
    ],
)

py_test(
    name = "archive_test",
    srcs = ["archive_test.py"],
    data = [
        "//:release",
        "//packaging:install.sh",
    ],
    env = ENV,
    deps = [":support"],
)

py_test(
    name = "tree_test",
    srcs = ["tree_test.py"],
    env = ENV,
    deps = [":support"],
)

py_test(
    name = "root_test",
    srcs = ["root_test.py"],
    data = ["@libc//:installed"],
    env = ENV,
    tags = ["debian"],
    deps = [":support"],
)

[
    py_test(
        name = name,
        srcs = ["builds_test.py"],
        args = [suite],
        data = data,
        env = ENV,
        main = "builds_test.py",
        tags = tags,
        deps = [":support"],
    )
    for name, suite, data, tags in [
        (
            "bazel_test",
            "BazelTest",
            ["//:release"],
            [],
        ),
        (
            "builds_test",
            "ToolsTest",
            ["@builds//:installed"],
            ["builds"],
        ),
        (
            "distcc_test",
            "DistccTest",
            [
                "@builds//:installed",
                "@distcc//:installed",
            ],
            [
                "builds",
                "debian",
            ],
        ),
    ]
]
