quince_reader_folder()
quince_reader_uses(libdw libelf)

find_library(IBERTY_LIBRARY iberty REQUIRED)
target_link_libraries(quince_reader PRIVATE ${IBERTY_LIBRARY})
