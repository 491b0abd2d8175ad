load("@rules_python//python:defs.bzl", "py_binary")

py_binary(
    name = "compile_commands",
    srcs = ["compile_commands.py"],
)
