cmake_minimum_required(VERSION 3.25)
project(Quince VERSION 0.1.0 LANGUAGES C)

option(QUINCE_WERROR "Treat compiler warnings as errors" OFF)
option(QUINCE_AARCH64 "Also build the runtime for aarch64" OFF)
option(QUINCE_TESTS "Build the tests, and the aarch64 runtime that they use" OFF)
option(QUINCE_READER_ONLY "Build only the commands that read binaries, without the runtime" OFF)
option(QUINCE_ELF "With QUINCE_READER_ONLY: also read ELF files, which needs libelf" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build folder has the shape of an installed prefix, so the tool finds its files in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What all of Quince's own source is compiled with. valgrind 3.19 cannot read DWARF 5.
add_library(quince_options INTERFACE)
target_include_directories(quince_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(quince_options INTERFACE _GNU_SOURCE)
target_compile_options(quince_options INTERFACE
  -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
  -Wimplicit-fallthrough -Wpointer-arith -fdebug-default-version=4
  $<$<BOOL:${QUINCE_WERROR}>:-Werror>)

# Inside another project only the libraries are built, and only those that it links.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(src/tool)
else()
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
if(QUINCE_READER_ONLY)
  return()
endif()

# One clang builds every variant of the runtime.
set(CMAKE_OBJC_COMPILER ${CMAKE_C_COMPILER})
set(CMAKE_ASM_COMPILER ${CMAKE_C_COMPILER})
set(CMAKE_OBJC_STANDARD 11)
enable_language(OBJC ASM)
include(cmake/headers.cmake)
include(cmake/variants.cmake)
add_subdirectory(src/runtime)
add_subdirectory(src/frameworks)
add_subdirectory(packaging)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(QUINCE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(examples)
