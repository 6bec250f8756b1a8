add_library(quince_binary STATIC
  binary.c bundle.c compact.c files.c image.c metadata.c origins.c plist.c program.c
  search.c view.c zip.c
  macho/binds.c macho/chains.c macho/cursor.c macho/fat.c macho/macho.c macho/relocations.c
  macho/symbols.c)
pkg_check_modules(CONTAINERS REQUIRED IMPORTED_TARGET libarchive libplist-2.0 libutf8proc)
target_link_libraries(quince_binary PUBLIC quince_support PRIVATE PkgConfig::CONTAINERS)
if(CONTAINERS_libplist-2.0_VERSION VERSION_GREATER_EQUAL 2.3)
  target_compile_definitions(quince_binary PRIVATE PLIST_TAKES_FORMAT)
endif()

if(QUINCE_ELF OR NOT QUINCE_READER_ONLY)
  pkg_check_modules(READER_LIBELF REQUIRED IMPORTED_TARGET libelf)
  target_sources(quince_binary PRIVATE elf/elf.c elf/linked.c elf/object.c)
  target_link_libraries(quince_binary PRIVATE PkgConfig::READER_LIBELF)
else()
  target_sources(quince_binary PRIVATE elf/absent.c)
endif()
