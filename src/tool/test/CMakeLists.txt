# The runner behind `quince test`.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(quince_test STATIC ${sources})
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw)
target_link_libraries(quince_test PUBLIC quince_driver quince_reader PRIVATE PkgConfig::LIBDW)
target_link_libraries(quince PRIVATE quince_test)
