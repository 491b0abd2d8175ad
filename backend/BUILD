load("//tools:defs.bzl", "weft_cc_library")

package(default_visibility = [
    "//backend:__subpackages__",
    "//compiler:__subpackages__",
])

# The interface alone, for the planner.
weft_cc_library(
    name = "target",
    hdrs = ["Target.h"],
    deps = ["//third_party:llvm"],
)

weft_cc_library(
    name = "backend",
    srcs = [
        "Lowering.cpp",
        "Machine.cpp",
        "Machine.h",
        "Prices.cpp",
        "Probe.cpp",
        "Probe.h",
        "Target.cpp",
    ] + glob(["targets/*"]),
    hdrs = [
        "Lowering.h",
        "Target.h",
    ],
    pch = "llvm",
    deps = [
        "//backend/emit",
        "//backend/lower",
        "//compiler/ir",
        "//third_party:mlir",
    ],
)
