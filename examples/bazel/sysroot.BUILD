filegroup(
    name = "files",
    srcs = glob([
        "lib64/*.so*",
        "usr/include/**",
        "usr/lib64/*.a",
        "usr/lib64/*.o",
        "usr/lib64/*.so*",
    ]),
    visibility = ["//visibility:public"],
)
