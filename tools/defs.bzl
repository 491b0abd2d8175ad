"""The rules that build weft's C++.

Each `weft_cc_*` macro takes the attributes of its `cc_*` rule, and `pch`: the
name of a precompiled header in //tools/pch ("mlir", "clang" or "llvm").
"""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("@toolchain//:paths.bzl", "TOOLCHAIN_DIR")

def _extend(attributes, name, values):
    attributes[name] = attributes.get(name, []) + values

def _use_pch(attributes, pch, deps):
    if pch:
        _extend(attributes, "copts", ["-include-pch", "$(BINDIR)/tools/pch/%s.pch" % pch])
        _extend(attributes, deps, ["//tools/pch:" + pch])

def weft_cc_library(name, pch = None, **kwargs):
    _use_pch(kwargs, pch, "implementation_deps")
    cc_library(name = name, linkstatic = True, **kwargs)

def weft_pass_library(name, visibility = ["//compiler:__subpackages__"], **kwargs):
    """All C++ in a folder of the compiler that works on MLIR."""
    weft_cc_library(
        name = name,
        srcs = native.glob(["*.cpp"], exclude = ["*Test.cpp"]),
        hdrs = native.glob(["*.h"]),
        pch = "mlir",
        visibility = visibility,
        **kwargs
    )

def weft_cc_binary(name, pch = None, **kwargs):
    """A program with LLVM, MLIR and Clang linked statically, so it starts fast."""
    _use_pch(kwargs, pch, "deps")
    _extend(kwargs, "linkopts", ["-Lexternal/toolchain/static"])
    cc_binary(name = name, **kwargs)

def weft_cc_test(name, pch = None, size = "small", **kwargs):
    """A test that uses the shared LLVM, MLIR and Clang, so it links fast."""
    _use_pch(kwargs, pch, "deps")
    _extend(kwargs, "linkopts", ["-Lexternal/toolchain/shared"])
    cc_test(name = name, size = size, **kwargs)

def weft_tablegen(name, td, outs, deps = [], **kwargs):
    """Runs mlir-tblgen, and makes its outputs a library of headers.

    Args:
      name: the library's name.
      td: the TableGen file.
      outs: each output file, with the mlir-tblgen options that generate it.
      deps: the project's other TableGen files that `td` includes.
      **kwargs: attributes of the library, such as `visibility`.
    """
    for out, options in outs.items():
        native.genrule(
            name = "%s_%s" % (name, out.replace(".", "_")),
            srcs = [td, "@toolchain//:pins.txt"] + deps,
            outs = [out],
            cmd = "'{root}/bin/mlir-tblgen' {options} -I. '-I{root}/include' $(location {td}) -o $@".format(
                root = TOOLCHAIN_DIR,
                options = " ".join(options),
                td = td,
            ),
        )
    cc_library(name = name, textual_hdrs = outs.keys(), **kwargs)
