# The page becomes a C string, with its style and script put in.
set(page_parts page/page.html page/page.css page/page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_parts})
file(READ page/page.html page)
file(READ page/page.css style)
file(READ page/page.js script)
string(REPLACE QUINCE_STYLE "${style}" page "${page}")
string(REPLACE QUINCE_SCRIPT "${script}" page "${page}")
string(HEX "${page}" page)
string(REGEX REPLACE ".." "\\\\x\\0" page "${page}")
file(CONFIGURE OUTPUT page.c CONTENT "const char report_page[] = \"@page@\";\n" @ONLY)

add_library(quince_report STATIC
  html.c json.c layout.c names.c notes.c sarif.c saved.c text_findings.c text_lists.c
  ${CMAKE_CURRENT_BINARY_DIR}/page.c)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_compile_definitions(quince_report PRIVATE QUINCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quince_report PUBLIC quince_reader PkgConfig::JANSSON)
