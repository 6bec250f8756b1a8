add_subdirectory(start)
add_subdirectory(debug)

file(GLOB sources CONFIGURE_DEPENDS */*.c */*.m)

foreach(variant IN LISTS QUINCE_VARIANTS)
  set(target objc-${variant})
  string(REGEX MATCH "^[^-]+" architecture ${variant})
  add_library(${target} SHARED ${sources} dispatch/${architecture}.S)
  quince_add_to_variant(${target} ${variant} HAS_START)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME objc-quince
    LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map;${CMAKE_CURRENT_SOURCE_DIR}/interposable.list")

  # The sanitizer variants are the debug builds: they check the lock rules too.
  target_compile_definitions(${target} PRIVATE
    QUINCE_IS_RUNTIME QUINCE_CHECKED=$<NOT:$<STREQUAL:${variant},${architecture}>>)
  # Without the last, clang turns malloc and memset back into calloc.
  target_compile_options(${target} PRIVATE
    $<$<NOT:$<COMPILE_LANGUAGE:ASM>>:-fvisibility=hidden -fno-strict-aliasing
      -ftls-model=initial-exec -fno-builtin-malloc>)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/interposable.list
    LINKER:-z,now)
endforeach()
