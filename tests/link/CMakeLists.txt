find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(topic driver archives images compact merge)
  add_test(NAME link/${topic}
    COMMAND Python3::Interpreter -B -m unittest test_${topic}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(link/${topic} PROPERTIES
    ENVIRONMENT QUINCE=$<TARGET_FILE:quince> TIMEOUT 600)
endforeach()
