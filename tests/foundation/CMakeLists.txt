include(../harness/programs.cmake)

foreach(name x86_64 clang-19 asan tsan aarch64)
  use_configuration(${name})
  test_program(foundation strings.m objects.m snippets_arc.m)
  test_program(other_literals strings.m COMPILE -fno-constant-cfstrings)
  test_program(only_included only_included.m LINK -Wl,--gc-sections)
endforeach()
