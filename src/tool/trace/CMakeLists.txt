add_library(quince_trace STATIC initializer_names.c recording.c timeline.c)
target_link_libraries(quince_trace PUBLIC quince_reader)
