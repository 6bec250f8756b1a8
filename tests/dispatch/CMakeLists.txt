include(../harness/programs.cmake)

foreach(name x86_64 asan tsan aarch64)
  use_configuration(${name})
  add_dependencies(dispatch-tests-${name} dispatch-${variant})
  test_program(dispatch queues_arc.m waiting_arc.m sources_arc.m stress.c)
endforeach()
