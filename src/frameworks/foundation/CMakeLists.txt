# Foundation uses only the runtime's public headers.
foreach(variant IN LISTS QUINCE_VARIANTS)
  add_library(foundation-${variant} SHARED
    NSException.m NSObject.m NSString.m format.m forward.S literals.m log.m names.m once.m text.m)
  quince_add_to_variant(foundation-${variant} ${variant})
  target_link_libraries(foundation-${variant} PRIVATE objc-${variant})
  # A method cannot drop a parameter that it does not need.
  target_compile_options(foundation-${variant} PRIVATE -Wno-unused-parameter)
  target_link_options(foundation-${variant} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(foundation-${variant} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    OUTPUT_NAME foundation-quince
    C_VISIBILITY_PRESET hidden OBJC_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endforeach()
