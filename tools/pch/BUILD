load("//tools:pch.bzl", "precompiled_header")

package(default_visibility = ["//:__subpackages__"])

precompiled_header(
    name = "mlir",
    src = "Mlir.h",
)

precompiled_header(
    name = "clang",
    src = "Clang.h",
    hdrs = ["Mlir.h"],
)

precompiled_header(
    name = "llvm",
    src = "Llvm.h",
    hdrs = ["Mlir.h"],
)
