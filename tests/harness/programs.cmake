# Builds test programs with `quince cc`, once for each configuration, and registers them as the
# tests <folder>/<configuration>/<program>. The target <folder>-tests-<configuration> builds them.
include_guard(GLOBAL)

set(TEST_CONFIGURATIONS x86_64 unmerged clang-19 asan tsan aarch64 CACHE INTERNAL "")

# Sets the variables that the functions below read.
macro(use_configuration name)
  set(configuration ${name})
  set(compiled_as ${name})
  set(variant x86_64)
  set(compiler ${CMAKE_C_COMPILER})
  set(optimization -O0)
  set(merge safe)
  # Cases leave objects behind freely. The examples run with the leak check on.
  set(environment ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
    TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0:allocator_may_return_null=1)
  set(emulator "")
  if(configuration STREQUAL x86_64)
    set(optimization -O2)
  elseif(configuration STREQUAL unmerged)
    set(compiled_as x86_64)
    set(optimization -O2)
    set(merge off)
  elseif(configuration STREQUAL clang-19)
    set(compiler clang-19)
  elseif(configuration STREQUAL aarch64)
    set(variant aarch64)
    set(optimization -O2)
    set(emulator qemu-aarch64)
    list(APPEND environment TEST_EMULATOR=${emulator} QEMU_LD_PREFIX=/usr/aarch64-linux-gnu)
    # What Foundation opens when it needs it.
    list(APPEND environment GCONV_PATH=${QUINCE_ARM64}/libc/usr/lib/aarch64-linux-gnu/gconv
      LD_LIBRARY_PATH=${QUINCE_ARM64}/usr/lib/aarch64-linux-gnu:${QUINCE_ARM64}/lib/aarch64-linux-gnu)
  else()
    set(variant x86_64-${name})
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME suite)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${configuration})
  set(quince env QUINCE_CLANG=${compiler} ${PROJECT_BINARY_DIR}/bin/quince)
  file(MAKE_DIRECTORY ${folder})
  add_custom_target(${suite}-tests-${configuration} ALL)
  add_dependencies(${suite}-tests-${configuration} quince runtime-${variant} harness-${variant})
  if(NOT compiled_as STREQUAL configuration)
    add_dependencies(${suite}-tests-${configuration} ${suite}-tests-${compiled_as})
  endif()
endmacro()

# Sets `object` to the file that `source` compiles to with the flags that follow.
function(test_object source)
  cmake_path(GET source FILENAME name)
  string(MAKE_C_IDENTIFIER "${ARGN}" suffix)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${compiled_as}/${name}${suffix}.o)
  set(object ${object} PARENT_SCOPE)
  get_source_file_property(has_rule ${object} GENERATED)
  if(has_rule)
    return()
  endif()
  if(source MATCHES "arc\\.mm?$")
    set(arc -fobjc-arc)
  endif()
  if(source MATCHES "\\.(mm|cpp)$")
    set(standard -std=gnu++20)
  endif()
  cmake_path(ABSOLUTE_PATH source)
  add_custom_command(OUTPUT ${object} DEPFILE ${object}.d DEPENDS ${source} quince_driver VERBATIM
    COMMAND ${quince} cc -c ${source} -o ${object} -MD -MF ${object}.d ${optimization} -gdwarf-4
      ${QUINCE_VARIANT_FLAGS_${variant}} ${arc} ${standard} ${ARGN} -D_GNU_SOURCE
      -I${PROJECT_SOURCE_DIR}/tests/harness -I${PROJECT_SOURCE_DIR}/src
      -Wall -Wno-objc-protocol-method-implementation -Wno-cast-of-sel-type
      $<$<BOOL:${QUINCE_WERROR}>:-Werror>)
endfunction()

# test_image(FILE SOURCES... [COMPILE flags...] [LINK flags...] [NEEDS libraries...] [UNMERGED])
# UNMERGED is for what watches categories being attached.
function(test_image file)
  cmake_parse_arguments(PARSE_ARGV 1 image UNMERGED "" "COMPILE;LINK;NEEDS")
  if(image_UNMERGED)
    set(merge off)
  endif()
  if(file MATCHES "\\.so$")
    list(APPEND image_COMPILE -fPIC)
  endif()
  set(driver cc)
  foreach(source IN LISTS image_UNPARSED_ARGUMENTS)
    test_object(${source} ${image_COMPILE})
    list(APPEND objects ${object})
    if(source MATCHES "\\.(mm|cpp)$")
      set(driver c++)
    endif()
  endforeach()
  list(TRANSFORM image_NEEDS PREPEND ${folder}/)
  add_custom_command(OUTPUT ${folder}/${file} VERBATIM
    DEPENDS ${objects} ${image_NEEDS} quince-ld $<TARGET_OBJECTS:start-${variant}>
    COMMAND ${quince} ${driver} -o ${folder}/${file} --merge=${merge} ${objects} ${image_NEEDS}
      ${QUINCE_VARIANT_FLAGS_${variant}} ${image_LINK} $<TARGET_FILE:harness-${variant}>
      -Wl,-rpath,$<TARGET_FILE_DIR:harness-${variant}>)
  target_sources(${suite}-tests-${configuration} PRIVATE ${folder}/${file})
endfunction()

function(register_program name)
  set(test ${suite}/${configuration}/${name})
  quince_add_test(${test} ${emulator} ${folder}/${name})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

# As test_image, for a program of cases. It also gets the class Tracked.
function(test_program name)
  if(configuration STREQUAL unmerged AND UNMERGED IN_LIST ARGN)
    return()
  endif()
  test_image(${name} ${PROJECT_SOURCE_DIR}/tests/harness/tracked.m ${ARGN})
  register_program(${name})
endfunction()
