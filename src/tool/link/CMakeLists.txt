add_library(quince_driver STATIC arguments.c bytes.c driver.c error.c process.c settings.c)
target_link_libraries(quince_driver PUBLIC quince_support)

add_executable(quince-ld
  archive.c binding.c ld.c libraries.c line.c linker.c members.c merge.c object.c object_writer.c
  program.c prune.c records.c unit.c)
target_link_libraries(quince-ld PRIVATE quince_driver quince_reader elf)
target_link_options(quince-ld PRIVATE LINKER:--as-needed)
set_target_properties(quince-ld PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/quince)
install(TARGETS quince-ld DESTINATION lib/quince)
