find_package(PkgConfig REQUIRED)
add_subdirectory(support)

# All that reads and studies binaries is one library, which the fuzzer builds a second time.
add_library(quince_reader STATIC)
target_link_libraries(quince_reader PUBLIC quince_support)

# Adds the current folder's C files to the reader.
function(quince_reader_folder)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  target_sources(quince_reader PRIVATE ${sources})
endfunction()

# Has the reader use the libraries that follow, by their names for pkg-config.
function(quince_reader_uses)
  foreach(package IN LISTS ARGN)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(quince_reader PRIVATE PkgConfig::${package})
  endforeach()
endfunction()

foreach(folder object container loader model code analysis report cli)
  add_subdirectory(${folder})
endforeach()
if(NOT QUINCE_READER_ONLY)
  foreach(folder link trace test)
    add_subdirectory(${folder})
  endforeach()
endif()
