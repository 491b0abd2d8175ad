load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

cc_library(
    name = "peaks",
    srcs = ["peaks.c"],
    hdrs = ["peaks.h"],
)

cc_binary(
    name = "main",
    srcs = ["main.c"],
    deps = [":peaks"],
)
