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

filegroup(
    name = "sources",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//packaging:__pkg__"],
)
