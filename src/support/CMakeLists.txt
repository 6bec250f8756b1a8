add_library(quince_support STATIC arena.c message.c table.c text.c)
target_link_libraries(quince_support PUBLIC quince_options)
