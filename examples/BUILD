sh_binary(
    name = "demo",
    srcs = ["demo.sh"],
    args = [
        "$(rootpath //compiler/driver:weft)",
        "$(rootpath blobs.c)",
    ],
    data = [
        "blobs.c",
        "//compiler/driver:weft",
    ],
)
