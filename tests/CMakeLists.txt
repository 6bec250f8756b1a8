# Debian's Python, which has Debian's jsonschema and selenium.
find_program(QUINCE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

# Runs each test_<topic>.py of the current folder as the test <folder>/<topic>.
function(quince_python_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  list(TRANSFORM scripts REPLACE "^test_(.*)\\.py$" "\\1" OUTPUT_VARIABLE topics)
  foreach(topic IN LISTS topics)
    add_test(NAME ${folder}/${topic}
      COMMAND ${QUINCE_SYSTEM_PYTHON} -B -m unittest --verbose test_${topic}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${folder}/${topic} PROPERTIES TIMEOUT 1200
      ENVIRONMENT "QUINCE=$<TARGET_FILE:quince>;QUINCE_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endfunction()

# One folder for each part of the product.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS suites)
  cmake_path(GET list_file PARENT_PATH suite_folder)
  add_subdirectory(${suite_folder})
endforeach()
