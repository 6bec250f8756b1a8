# OBJC=clang cmake -B build -DCMAKE_PREFIX_PATH=<where Quince is installed>
cmake_minimum_required(VERSION 3.25)
project(Hello LANGUAGES OBJC)

find_package(Quince 0.1 REQUIRED)

add_library(greeter SHARED ../greeter.m)
target_link_libraries(greeter PUBLIC Quince::objc)

add_executable(hello ../main.m)
target_link_libraries(hello PRIVATE greeter)
