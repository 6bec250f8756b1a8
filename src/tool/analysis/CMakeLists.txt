quince_reader_folder()
file(GLOB evidence CONFIGURE_DEPENDS evidence/*.c)
target_sources(quince_reader PRIVATE ${evidence})
quince_reader_uses(libdw libelf)

find_library(IBERTY_LIBRARY iberty REQUIRED)
target_link_libraries(quince_reader PRIVATE ${IBERTY_LIBRARY})
