file(GLOB sources CONFIGURE_DEPENDS *.c *.m)

foreach(variant IN LISTS QUINCE_VARIANTS)
  set(target dispatch-${variant})
  add_library(${target} SHARED ${sources})
  quince_add_to_variant(${target} ${variant})
  target_link_libraries(${target} PRIVATE objc-${variant})
  target_compile_options(${target} PRIVATE -ftls-model=initial-exec)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    OUTPUT_NAME dispatch-quince
    C_VISIBILITY_PRESET hidden OBJC_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endforeach()
