load("//tools:defs.bzl", "weft_cc_binary")
load("//tools:lit.bzl", "weft_lit_tests")

weft_cc_binary(
    name = "describe",
    srcs = ["Describe.cpp"],
    deps = [
        "//compiler/driver:option_table",
        "//runtime:variants",
        "//third_party:absl",
    ],
)

[genrule(
    name = language,
    srcs = [
        page + ".in",
        ":describe",
    ],
    outs = [page],
    cmd = "$(location :describe) %s <$(location %s.in) >$@" % (language, page),
    visibility = ["//:__subpackages__"],
) for language, page in {
    "bash": "weft.bash",
    "man": "weft.1",
}.items()]

weft_lit_tests(
    srcs = ["completion.test"],
    data = [":bash"],
    tools = ["//compiler/driver:weft"],
)
