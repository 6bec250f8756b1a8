add_library(quince_trace STATIC initializer_names.c json.c recording.c text.c timeline.c)
target_link_libraries(quince_trace PUBLIC quince_report)
