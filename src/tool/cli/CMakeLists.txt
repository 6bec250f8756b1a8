add_executable(quince
  main.c help.c output.c reading.c
  baseline.c categories.c check.c classes.c diff.c images.c loads.c report.c why.c)
target_compile_definitions(quince PRIVATE QUINCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quince PRIVATE quince_report)

if(QUINCE_READER_ONLY)
  target_compile_definitions(quince PRIVATE QUINCE_READER_ONLY)
else()
  target_sources(quince PRIVATE cc.c run.c trace.c)
  target_link_libraries(quince PRIVATE quince_driver quince_trace)
  add_dependencies(quince quince-ld)
endif()

set(manual ${PROJECT_BINARY_DIR}/share/man/man1/quince.1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/man/man1)
add_custom_command(OUTPUT ${manual} COMMAND quince help --man > ${manual} DEPENDS quince)
add_custom_target(manual ALL DEPENDS ${manual})

install(TARGETS quince DESTINATION bin)
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES completion/quince.bash DESTINATION share/bash-completion/completions RENAME quince)
# Debian's zsh searches the first under /usr/local, and the second under /usr.
install(FILES completion/_quince DESTINATION share/zsh/site-functions)
install(FILES completion/_quince DESTINATION share/zsh/vendor-completions)
