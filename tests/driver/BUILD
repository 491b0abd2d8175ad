load("//tools:lit.bzl", "weft_lit_tests")

INPUTS = glob(["Inputs/*"])

WEFT = ["//compiler/driver:weft"]

weft_lit_tests(
    srcs = glob(
        [
            "*.c",
            "*.test",
        ],
        exclude = [
            "cross.test",
            "emit.test",
        ],
    ),
    data = INPUTS,
    tools = WEFT,
)

weft_lit_tests(
    name = "with_weft_opt",
    srcs = ["emit.test"],
    data = INPUTS,
)

weft_lit_tests(
    name = "emulated",
    srcs = ["cross.test"],
    data = INPUTS,
    emulated = True,
    tools = WEFT,
)
