include(../harness/programs.cmake)

# tests/foundation fails with the reason.
if(NOT QUINCE_GNUSTEP)
  return()
endif()

foreach(name x86_64 asan aarch64)
  use_configuration(${name})
  add_dependencies(darwin-tests-${name} frameworks-${variant})
  test_program(darwin system.c corefoundation_arc.m added_methods_arc.m
    COMPILE -I${PROJECT_SOURCE_DIR}/tests/foundation)
endforeach()

quince_python_tests()
