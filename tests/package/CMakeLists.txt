find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(topic symbols install builds deb)
  add_test(NAME package/${topic}
    COMMAND Python3::Interpreter -B -m unittest test_${topic}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(package/${topic} PROPERTIES
    ENVIRONMENT QUINCE_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
endforeach()
# Both kinds of installation write their manifest into the build folder.
set_tests_properties(package/install package/builds package/deb PROPERTIES RESOURCE_LOCK install)
