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
  add_dependencies(runtime-${variant} start-object-${variant})
endforeach()
