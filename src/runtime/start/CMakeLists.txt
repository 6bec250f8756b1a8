foreach(variant IN LISTS QUINCE_VARIANTS)
  set(flags ${QUINCE_VARIANT_FLAGS_${variant}})
  list(FILTER flags EXCLUDE REGEX sanitize)
  add_library(start-${variant} OBJECT start.c hit_path.S)
  target_link_libraries(start-${variant} PRIVATE quince_options)
  # A linker marks an image as hardened only if all its objects are, so this one always is.
  if(variant MATCHES aarch64)
    set(hardening -mbranch-protection=standard)
  else()
    set(hardening -fcf-protection)
  endif()
  target_compile_options(start-${variant} PRIVATE ${flags} -fPIC -g0
    $<$<COMPILE_LANGUAGE:C>:${hardening} -fno-plt -fno-lto>)

  set(object ${PROJECT_BINARY_DIR}/lib/quince/${variant}/start.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -Wl,--build-id=none
      $<TARGET_OBJECTS:start-${variant}> -o ${object}
    COMMAND_EXPAND_LISTS
    DEPENDS start-${variant} $<TARGET_OBJECTS:start-${variant}>)
  add_custom_target(start-object-${variant} DEPENDS ${object})

  # For builds with plain clang, which may name it more than once.
  add_library(start-archive-${variant} STATIC $<TARGET_OBJECTS:start-${variant}>)
  set_target_properties(start-archive-${variant} PROPERTIES OUTPUT_NAME quince-start
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quince/${variant})

  add_dependencies(runtime-${variant} start-object-${variant} start-archive-${variant})
  quince_install(${variant} FILES ${object} $<TARGET_FILE:start-archive-${variant}>)
endforeach()
