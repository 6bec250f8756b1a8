add_library(quince_analysis STATIC
  check_accessors.c check_clashes.c check_classes.c check_link.c diff.c fate.c findings.c
  inventory.c launch.c lld_order.c lookup.c order.c predict.c study.c why.c why_category.c)
target_link_libraries(quince_analysis PUBLIC quince_binary)
