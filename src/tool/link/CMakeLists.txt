set(driver absent.c arguments.c buffer.c driver.c handlers.c process.c settings.c)
add_library(quince_driver STATIC ${driver})
target_link_libraries(quince_driver PUBLIC quince_reader)

file(GLOB link_step CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c passes/*.c)
list(REMOVE_ITEM link_step ${driver})
add_executable(quince-ld ${link_step})
target_link_libraries(quince-ld PRIVATE quince_driver)
target_link_options(quince-ld PRIVATE LINKER:--as-needed)
set_target_properties(quince-ld PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quince)
install(TARGETS quince-ld DESTINATION lib/quince)
