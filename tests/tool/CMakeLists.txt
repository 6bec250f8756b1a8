quince_python_tests(
  formats linkers check why diff bundles bad_input generated corpus fuzz cli report)
set_tests_properties(tool/corpus PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=1\\)")

# The fuzzer needs its own, instrumented build of the readers and analyses.
add_executable(fuzz-readers fuzz.c)
foreach(library quince_support quince_binary quince_analysis)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/)
  target_sources(fuzz-readers PRIVATE ${sources})
endforeach()
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=undefined)
target_compile_definitions(fuzz-readers PRIVATE $<TARGET_PROPERTY:quince_binary,COMPILE_DEFINITIONS>)
target_compile_options(fuzz-readers PRIVATE -O1 ${sanitizers})
target_link_options(fuzz-readers PRIVATE ${sanitizers})
pkg_check_modules(FUZZED REQUIRED IMPORTED_TARGET libarchive libplist-2.0 libutf8proc libelf)
target_link_libraries(fuzz-readers PRIVATE quince_options PkgConfig::FUZZED)
set_target_properties(fuzz-readers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
