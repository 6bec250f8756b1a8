find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME docs/manual COMMAND Python3::Interpreter -B -m unittest test_manual
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(docs/manual PROPERTIES ENVIRONMENT QUINCE_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
