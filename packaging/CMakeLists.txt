# What other people's builds use to find Quince, and the Debian package. Each file finds the rest
# from its own place, so it works in the build folder and in a prefix that has been moved.
include(CMakePackageConfigHelpers)

foreach(name quince quince-dispatch quince-foundation quince-xctest)
  configure_file(${name}.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name}.pc @ONLY)
endforeach()
configure_file(gcc.specs ${PROJECT_BINARY_DIR}/lib/quince/gcc.specs COPYONLY)
install(FILES gcc.specs DESTINATION lib/quince)
set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Quince)
configure_file(QuinceConfig.cmake.in ${package_folder}/QuinceConfig.cmake @ONLY)
write_basic_package_version_file(${package_folder}/QuinceConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)

# A project that takes Quince in with FetchContent gets the same targets as from find_package.
if(NOT PROJECT_IS_TOP_LEVEL)
  if(NOT QUINCE_VARIANT)
    set(QUINCE_VARIANT ${CMAKE_SYSTEM_PROCESSOR})
  endif()
  include(${package_folder}/QuinceConfig.cmake)
  set_target_properties(Quince::objc Quince::dispatch Quince::foundation Quince::xctest
    PROPERTIES IMPORTED_GLOBAL ON)
  add_dependencies(Quince::objc runtime-${QUINCE_VARIANT} darwin-${QUINCE_VARIANT})
  add_dependencies(Quince::dispatch dispatch-${QUINCE_VARIANT})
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

# The LGPL asks that Foundation come with its licences and with GNUstep Base's source.
if(QUINCE_GNUSTEP)
  set(notices share/doc/quince/gnustep-base)
  install(FILES NOTICE ${QUINCE_GNUSTEP}/COPYING.LIB ${QUINCE_GNUSTEP}/COPYINGv3 DESTINATION ${notices})
  install(FILES ${QUINCE_GNUSTEP_ARCHIVE} DESTINATION ${notices}
    RENAME gnustep-base_1.31.1.orig.tar.gz)
  install(FILES /usr/share/common-licenses/LGPL-3 DESTINATION ${notices} OPTIONAL)
  install(FILES /usr/share/doc/libffi8/copyright DESTINATION share/doc/quince/libffi OPTIONAL)
endif()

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
  if(QUINCE_GNUSTEP)
    # Foundation opens these when it needs them, so dpkg does not see them.
    file(STRINGS ${QUINCE_ICU_HEADERS}/unicode/uvernum.h icu REGEX "define U_ICU_VERSION_MAJOR_NUM")
    string(REGEX MATCH "[0-9]+" icu "${icu}")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libicu${icu}, libxml2, zlib1g, tzdata")
  endif()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libclang-rt-dev) # For the sanitizers.
  include(CPack)
endif()
