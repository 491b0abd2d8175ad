cmake_minimum_required(VERSION 3.20)
project(peaks C)

include(CheckIPOSupported)
check_ipo_supported()
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
find_package(OpenMP REQUIRED)

add_library(peaks STATIC ../src/peaks.c)
add_executable(main ../src/main.c)
target_link_libraries(main peaks OpenMP::OpenMP_C)
