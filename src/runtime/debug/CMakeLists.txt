# gdb looks for a library's script beside it, under the library's name.
foreach(variant IN LISTS QUINCE_VARIANTS)
  set(script ${PROJECT_BINARY_DIR}/lib/quince/${variant}/libobjc-quince.so.1-gdb.py)
  configure_file(quince_gdb.py ${script} COPYONLY)
  quince_install(${variant} FILES ${script})
endforeach()

configure_file(quince.lldb ${PROJECT_BINARY_DIR}/lib/quince/quince.lldb COPYONLY)
install(FILES quince.lldb DESTINATION lib/quince)
