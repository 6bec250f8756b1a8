# Foundation is GNUstep Base and the seam: every source file in this folder.
if(NOT QUINCE_GNUSTEP)
  # The link step gives this line to a program that needs the library.
  foreach(variant IN LISTS QUINCE_VARIANTS)
    set(library ${PROJECT_BINARY_DIR}/lib/quince/${variant}/libfoundation-quince)
    file(REMOVE ${library}.so)
    file(WRITE ${library}.absent "${QUINCE_NO_FOUNDATION}\n")
    quince_install(${variant} FILES ${library}.absent)
  endforeach()
  return()
endif()

include(CheckLinkerFlag)
include(CheckCSourceCompiles)
include(gnustep.cmake)
file(GLOB seam CONFIGURE_DEPENDS *.c *.m *.S)
# Programs from the first release look for dispatch_once in this library. The two copies cooperate.
list(APPEND seam ../dispatch/once.c)

# Packed relocations spare every launch a megabyte of reading, where the system can load them.
check_linker_flag(C "LINKER:--fatal-warnings,-z,pack-relative-relocs" QUINCE_LINKER_PACKS)
check_c_source_compiles("#include <features.h>
  _Static_assert(__GLIBC_PREREQ(2, 36), \"\"); int main(void) {}" QUINCE_LOADER_UNPACKS)

# Linked in where the system allows, since each shared library adds to every launch.
find_library(QUINCE_FFI NAMES libffi_pic.a ffi REQUIRED)

foreach(architecture IN LISTS QUINCE_ARCHITECTURES)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${architecture}/late_functions.inc)
  add_custom_command(OUTPUT ${list} VERBATIM
    DEPENDS list_late_functions.cmake gnustep-${architecture} $<TARGET_OBJECTS:gnustep-${architecture}>
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOUTPUT=${list}
      "-DOBJECTS=$<TARGET_OBJECTS:gnustep-${architecture}>"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/list_late_functions.cmake)
  add_custom_target(late-functions-${architecture} DEPENDS ${list})
endforeach()

foreach(variant IN LISTS QUINCE_VARIANTS)
  set(target foundation-${variant})
  string(REGEX MATCH "^[^-]+" architecture ${variant})
  file(REMOVE ${PROJECT_BINARY_DIR}/lib/quince/${variant}/libfoundation-quince.absent)

  # GNUstep's objects come first, so that the seam's categories win over its own.
  add_library(${target} SHARED $<TARGET_OBJECTS:gnustep-${architecture}> ${seam})
  quince_add_to_variant(${target} ${variant} COMPACT)
  add_dependencies(${target} late-functions-${architecture})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${architecture})
  target_link_libraries(${target} PRIVATE objc-${variant} dispatch-${variant})

  if(architecture STREQUAL aarch64)
    target_include_directories(${target} SYSTEM PRIVATE ${QUINCE_ARM64}/usr/include/aarch64-linux-gnu)
    target_link_libraries(${target} PRIVATE ${QUINCE_ARM64}/usr/lib/aarch64-linux-gnu/libffi_pic.a)
  else()
    target_link_libraries(${target} PRIVATE ${QUINCE_FFI})
    if(QUINCE_LINKER_PACKS AND QUINCE_LOADER_UNPACKS)
      target_link_options(${target} PRIVATE LINKER:-z,pack-relative-relocs)
    endif()
  endif()
  if(variant STREQUAL architecture)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()

  # With -Bsymbolic the loader looks up none of the library's own classes and functions.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic,--hash-style=gnu
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME foundation-quince
    C_VISIBILITY_PRESET hidden OBJC_VISIBILITY_PRESET hidden
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endforeach()
