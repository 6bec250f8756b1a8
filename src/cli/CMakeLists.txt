add_executable(quince main.c)
target_compile_definitions(quince PRIVATE QUINCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quince PRIVATE quince_options)
