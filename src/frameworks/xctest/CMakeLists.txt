if(NOT QUINCE_GNUSTEP)
  foreach(variant IN LISTS QUINCE_VARIANTS)
    file(REMOVE ${PROJECT_BINARY_DIR}/lib/quince/${variant}/libxctest-quince.so)
  endforeach()
  return()
endif()

# classes/  XCTest's interface, and the main function
# process/  the channel to `quince test`, and what a dying process says on it
# leaks/    the search for retain cycles, which reads counts that ARC would change
file(GLOB with_arc CONFIGURE_DEPENDS classes/*.m)
file(GLOB without_arc CONFIGURE_DEPENDS process/*.c leaks/*.m)
set_source_files_properties(${with_arc} PROPERTIES COMPILE_OPTIONS "-fobjc-arc;-fobjc-arc-exceptions")
# A block cannot drop a parameter that it does not need.
set_property(SOURCE ${with_arc} ${without_arc} APPEND PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)

foreach(variant IN LISTS QUINCE_VARIANTS)
  set(target xctest-${variant})
  add_library(${target} SHARED ${with_arc} ${without_arc})
  quince_add_to_variant(${target} ${variant})
  target_link_libraries(${target} PRIVATE foundation-${variant} objc-${variant} m)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
    OUTPUT_NAME xctest-quince
    C_VISIBILITY_PRESET hidden OBJC_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endforeach()
