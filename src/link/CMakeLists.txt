add_library(quince_driver STATIC arguments.c driver.c process.c settings.c support.c)
target_link_libraries(quince_driver PUBLIC quince_options)

add_executable(quince-ld ld.c)
target_link_libraries(quince-ld PRIVATE quince_driver)
set_target_properties(quince-ld PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quince)
