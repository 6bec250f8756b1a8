find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME trace COMMAND Python3::Interpreter -B -m unittest test_trace
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(trace PROPERTIES ENVIRONMENT QUINCE=$<TARGET_FILE:quince> TIMEOUT 300)
