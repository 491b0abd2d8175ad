load("//tools:defs.bzl", "weft_cc_library")

weft_cc_library(
    name = "report",
    srcs = [
        "Listing.cpp",
        "Listing.h",
        "Page.cpp",
        "Record.cpp",
    ],
    hdrs = [
        "Page.h",
        "Record.h",
    ],
    copts = ["--embed-dir=."],
    textual_hdrs = [
        "Page.css",
        "Page.js",
    ],
    visibility = ["//compiler:__subpackages__"],
    deps = ["//third_party:clang"],
)
