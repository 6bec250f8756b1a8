include(../harness/programs.cmake)

if(NOT QUINCE_GNUSTEP)
  string(REPLACE ";" "$<SEMICOLON>" reason "${QUINCE_NO_FOUNDATION}")
  quince_add_test(foundation/is-built sh -c "echo \"$0\" && false" "${reason}")
  return()
endif()

foreach(name x86_64 clang-19 asan tsan aarch64)
  use_configuration(${name})
  add_dependencies(foundation-tests-${name} frameworks-${variant})
  test_program(foundation strings.m objects.m snippets_arc.m)
  # Each costs seconds to compile, and another compiler would show nothing new of the library.
  if(NOT name STREQUAL clang-19)
    test_program(seam invocations.m observing.m apple.m shortcuts.m)
  endif()
  test_program(other_literals strings.m COMPILE -fno-constant-cfstrings)
  test_program(only_included only_included.m LINK -Wl,--gc-sections)
endforeach()
