# What other people's builds use to find Quince, and the Debian package. Each file finds the rest
# from its own place, so it works in the build folder and in a prefix that has been moved.
include(CMakePackageConfigHelpers)

foreach(name quince quince-foundation)
  configure_file(${name}.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name}.pc @ONLY)
endforeach()
set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Quince)
configure_file(QuinceConfig.cmake ${package_folder}/QuinceConfig.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/QuinceConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)

# A project that takes Quince in with FetchContent gets the same targets as from find_package.
if(NOT PROJECT_IS_TOP_LEVEL)
  if(NOT QUINCE_VARIANT)
    set(QUINCE_VARIANT ${CMAKE_SYSTEM_PROCESSOR})
  endif()
  include(${package_folder}/QuinceConfig.cmake)
  foreach(target Quince::objc Quince::foundation)
    set_target_properties(${target} PROPERTIES IMPORTED_GLOBAL ON)
  endforeach()
  add_dependencies(Quince::objc runtime-${QUINCE_VARIANT})
  add_dependencies(Quince::foundation frameworks-${QUINCE_VARIANT})
endif()

# Each header in the build folder is a link, and it is the file behind it that is installed.
file(GLOB_RECURSE headers RELATIVE ${QUINCE_HEADERS} ${QUINCE_HEADERS}/*)
foreach(header IN LISTS headers)
  file(REAL_PATH ${QUINCE_HEADERS}/${header} file)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${file} DESTINATION include/quince/${folder})
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/pkgconfig ${PROJECT_BINARY_DIR}/lib/cmake
  DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/quince)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/quince RENAME copyright)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME quince)
  set(CPACK_PACKAGE_CONTACT "The Quince project" CACHE STRING "The package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Apple's Objective-C runtime model for Linux")
  set(CPACK_PACKAGE_DESCRIPTION
    "A runtime that loads classes and categories as a Mac does, a compiler driver\n"
    "for it, and a tool that says what that model will do to a Mach-O or ELF file.")
  string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang (>= 1:14)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libclang-rt-dev) # For the sanitizers.
  include(CPack)
endif()
