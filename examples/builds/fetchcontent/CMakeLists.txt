# CC=clang OBJC=clang cmake -B build -DQUINCE_SOURCE=<a folder or archive of Quince's source>
cmake_minimum_required(VERSION 3.25)
project(Hello LANGUAGES C OBJC)

include(FetchContent)
FetchContent_Declare(Quince URL ${QUINCE_SOURCE}) # Or GIT_REPOSITORY and GIT_TAG.
FetchContent_MakeAvailable(Quince)

add_library(greeter SHARED ../greeter.m)
target_link_libraries(greeter PUBLIC Quince::objc)

add_executable(hello ../main.m)
target_link_libraries(hello PRIVATE greeter)
