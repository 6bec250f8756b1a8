# Debian's Python, which has Debian's jsonschema and selenium.
find_program(QUINCE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

# Adds a test that fails if it skips a case that skips.txt does not allow. The command follows.
function(quince_add_test name)
  add_test(NAME ${name} COMMAND
    ${QUINCE_SYSTEM_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/harness/skips.py ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Runs each test_<topic>.py of the current folder as the test <folder>/<topic>.
function(quince_python_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  list(TRANSFORM scripts REPLACE "^test_(.*)\\.py$" "\\1" OUTPUT_VARIABLE topics)
  foreach(topic IN LISTS topics)
    quince_add_test(${folder}/${topic} --unittest test_${topic})
    set_tests_properties(${folder}/${topic} PROPERTIES TIMEOUT 1200
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      ENVIRONMENT "QUINCE=$<TARGET_FILE:quince>;QUINCE_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endfunction()

# One folder for each part of the product.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS suites)
  cmake_path(GET list_file PARENT_PATH suite_folder)
  add_subdirectory(${suite_folder})
endforeach()
