foreach(variant IN LISTS QUINCE_VARIANTS)
  set(flags ${QUINCE_VARIANT_FLAGS_${variant}})
  list(FILTER flags EXCLUDE REGEX sanitize)
  add_library(start-${variant} OBJECT start.c)
  target_link_libraries(start-${variant} PRIVATE quince_options)
  target_compile_options(start-${variant} PRIVATE ${flags} -fPIC -fno-plt -g0)

  set(object ${PROJECT_BINARY_DIR}/lib/quince/${variant}/start.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:start-${variant}> ${object}
    DEPENDS start-${variant} $<TARGET_OBJECTS:start-${variant}>)
  add_custom_target(start-object-${variant} DEPENDS ${object})

  # For builds with plain clang, which may name it more than once.
  add_library(start-archive-${variant} STATIC $<TARGET_OBJECTS:start-${variant}>)
  set_target_properties(start-archive-${variant} PROPERTIES OUTPUT_NAME quince-start
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quince/${variant})

  add_dependencies(runtime-${variant} start-object-${variant} start-archive-${variant})
  quince_install(${variant} FILES ${object} $<TARGET_FILE:start-archive-${variant}>)
endforeach()
