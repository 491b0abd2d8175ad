project('peaks', 'c', default_options: ['buildtype=release', 'b_lto=true'])

peaks = static_library('peaks', '../src/peaks.c')
executable(
    'main',
    '../src/main.c',
    dependencies: dependency('openmp'),
    link_with: peaks,
)
