include(../harness/programs.cmake)

function(add_images)
  test_image(libbase.so images/base.m LINK -shared)
  test_image(libleft.so images/sibling.m COMPILE -DSIDE=Left LINK -shared NEEDS libbase.so)
  test_image(libright.so images/sibling.m COMPILE -DSIDE=Right LINK -shared NEEDS libbase.so)
  test_image(plugin.so images/plugin.m LINK -shared NEEDS libbase.so)
  test_image(bundle.so images/plugin.m LINK -bundle NEEDS libbase.so)
  foreach(layer inner outer)
    test_image(${layer}.so images/wrapper.m COMPILE -DLAYER=${layer} LINK -bundle NEEDS libbase.so)
  endforeach()
  foreach(source cxx_plugin.mm cycle.c nested.m overrides.m swift_load.c swift_nonlazy.c twin.m)
    cmake_path(REPLACE_EXTENSION source so OUTPUT_VARIABLE file)
    test_image(${file} images/${source} LINK -bundle)
  endforeach()
endfunction()

function(add_plain_host)
  add_executable(plain_host-${configuration} plain_host.c)
  target_link_libraries(plain_host-${configuration} PRIVATE harness-${variant})
  target_include_directories(plain_host-${configuration} PRIVATE ../harness)
  target_compile_definitions(plain_host-${configuration} PRIVATE _GNU_SOURCE)
  target_compile_options(plain_host-${configuration} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}})
  target_link_options(plain_host-${configuration} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}})
  # Without its exports a plug-in cannot reach all of TSan.
  set_target_properties(plain_host-${configuration} PROPERTIES
    ENABLE_EXPORTS ON OUTPUT_NAME plain_host RUNTIME_OUTPUT_DIRECTORY ${folder})
  add_dependencies(runtime-tests-${configuration} plain_host-${configuration})
  register_program(plain_host)
endfunction()

function(add_other_blocks_runtime)
  add_library(c_blocks-${configuration} SHARED images/c_blocks.c)
  target_compile_options(c_blocks-${configuration} PRIVATE -fblocks)
  target_link_libraries(c_blocks-${configuration} PRIVATE BlocksRuntime)
  set_target_properties(c_blocks-${configuration} PROPERTIES
    NO_SONAME ON OUTPUT_NAME c_blocks LIBRARY_OUTPUT_DIRECTORY ${folder})
  test_program(other_blocks other_blocks.m NEEDS libc_blocks.so)
  add_test(NAME runtime/other_blocks_first
    COMMAND env LD_PRELOAD=libBlocksRuntime.so.0 ${folder}/other_blocks)
endfunction()

function(add_debugger_test)
  test_image(backtrace backtrace.m)
  add_test(NAME runtime/backtrace
    COMMAND gdb -nx -batch -x ${CMAKE_CURRENT_SOURCE_DIR}/backtrace.py ${folder}/backtrace)
  set_tests_properties(runtime/backtrace PROPERTIES
    PASS_REGULAR_EXPRESSION "every backtrace was whole" TIMEOUT 300)
endfunction()

function(add_set_id_test)
  test_program(set_id set_id.m)
  set_tests_properties(runtime/${configuration}/set_id PROPERTIES
    SKIP_REGULAR_EXPRESSION "this user cannot change group")
endfunction()

configure_file(interface.txt interface.txt COPYONLY)

foreach(name IN LISTS TEST_CONFIGURATIONS)
  use_configuration(${name})
  add_images()
  add_plain_host()
  test_program(realization realization.m UNMERGED)
  test_program(categories categories.m categories_later.m)
  test_program(images images.m NEEDS libbase.so libleft.so libright.so)
  test_program(unloading unloading.m NEEDS libbase.so)
  test_program(initialize initialize.m)
  test_program(sends sends.m fast_paths.m tagged.m)
  test_program(memory lifetime.m associations.m arc.m blocks.m pins.m storage.m diagnose_arc.m)
  test_program(exceptions exceptions.m exception_frames.c late_cxx.m synchronized.m
    COMPILE -fexceptions)
  test_program(cxx cxx.mm cxx_frames.cpp exceptions.m exception_frames.c COMPILE -fexceptions)
  test_program(introspection introspection.m layout.m layout_bases.m mutation.m switches.m)
  test_program(stress stress.m NEEDS libbase.so)
  test_image(by_hand by_hand.c)
  register_program(by_hand)
  if(NOT variant MATCHES san)
    test_program(out_of_memory out_of_memory.m)
  endif()
  if(configuration STREQUAL clang-19)
    add_other_blocks_runtime()
    add_debugger_test()
    add_set_id_test()
  endif()
endforeach()

add_test(NAME runtime/coverage
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/coverage.py ${PROJECT_BINARY_DIR})
