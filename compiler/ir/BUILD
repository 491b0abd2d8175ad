load("//tools:defs.bzl", "weft_cc_library", "weft_tablegen")

weft_tablegen(
    name = "access_inc",
    outs = {
        "Access.cpp.inc": ["-gen-op-interface-defs"],
        "Access.h.inc": ["-gen-op-interface-decls"],
    },
    td = "Access.td",
)

weft_tablegen(
    name = "ops_inc",
    outs = {
        "Dialect.cpp.inc": [
            "-gen-dialect-defs",
            "-dialect=weft",
        ],
        "Dialect.h.inc": [
            "-gen-dialect-decls",
            "-dialect=weft",
        ],
        "Ops.cpp.inc": ["-gen-op-defs"],
        "Ops.h.inc": ["-gen-op-decls"],
    },
    td = "Ops.td",
    deps = ["Access.td"],
)

weft_cc_library(
    name = "ir",
    srcs = [
        "AccessModels.cpp",
        "Builder.cpp",
        "Ops.cpp",
    ],
    hdrs = [
        "Access.h",
        "Builder.h",
        "Limits.h",
        "Ops.h",
    ],
    pch = "mlir",
    visibility = [
        "//backend:__subpackages__",
        "//compiler:__subpackages__",
        "//frontend:__subpackages__",
    ],
    deps = [
        ":access_inc",
        ":ops_inc",
        "//third_party:mlir",
    ],
)

weft_tablegen(
    name = "avx512_inc",
    outs = {
        "Avx512.cpp.inc": ["-gen-op-defs"],
        "Avx512.h.inc": ["-gen-op-decls"],
        "Avx512Dialect.cpp.inc": ["-gen-dialect-defs"],
        "Avx512Dialect.h.inc": ["-gen-dialect-decls"],
    },
    td = "Avx512.td",
)

weft_cc_library(
    name = "avx512",
    srcs = ["Avx512.cpp"],
    hdrs = ["Avx512.h"],
    pch = "mlir",
    visibility = [
        "//backend:__subpackages__",
        "//compiler:__subpackages__",
    ],
    deps = [
        ":avx512_inc",
        "//third_party:mlir",
    ],
)
