load("//tools:lit.bzl", "weft_lit_tests")

weft_lit_tests(
    srcs = ["conda.test"],
    data = ["//third_party:install.sh"],
    tools = [],
)
