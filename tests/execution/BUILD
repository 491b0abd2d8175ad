load("//tests/execution/harness:defs.bzl", "weft_execution_tests")

weft_execution_tests(
    srcs = glob(["**/*.c"]),
    data = glob(
        ["**/*.h"],
        allow_empty = True,
    ),
)

filegroup(
    name = "sources",
    srcs = glob(["**/*.c"]),
    visibility = ["//tests/docs:__pkg__"],
)
