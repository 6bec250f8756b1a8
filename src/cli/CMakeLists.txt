add_executable(quince main.c cc.c run.c)
target_compile_definitions(quince PRIVATE QUINCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quince PRIVATE quince_options quince_driver)
add_dependencies(quince quince-ld)
