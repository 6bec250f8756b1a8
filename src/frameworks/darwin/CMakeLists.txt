# Two libraries: what a Mac's C library adds to glibc, and what needs Foundation. Foundation needs
# neither, so they cost a launch nothing unless the program uses them.
function(add_darwin_library name variant)
  add_library(${name}-${variant} SHARED ${ARGN})
  quince_add_to_variant(${name}-${variant} ${variant})
  target_link_libraries(${name}-${variant} PRIVATE objc-${variant})
  target_link_options(${name}-${variant} PRIVATE LINKER:-Bsymbolic-functions
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/${name}.map)
  set_target_properties(${name}-${variant} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.map
    OUTPUT_NAME ${name}-quince
    C_VISIBILITY_PRESET hidden OBJC_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endfunction()

file(GLOB darwin_sources CONFIGURE_DEPENDS *.c)
file(GLOB corefoundation_sources CONFIGURE_DEPENDS corefoundation/*.[cm])
foreach(variant IN LISTS QUINCE_VARIANTS)
  add_darwin_library(darwin ${variant} ${darwin_sources})
  target_compile_options(darwin-${variant} PRIVATE -ftls-model=initial-exec)
  if(QUINCE_GNUSTEP)
    add_darwin_library(corefoundation ${variant} ${corefoundation_sources})
    target_link_libraries(corefoundation-${variant} PRIVATE foundation-${variant} m)
  endif()
endforeach()
