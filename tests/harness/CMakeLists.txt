# The harness is plain C and does not link the runtime.
foreach(variant IN LISTS QUINCE_VARIANTS)
  add_library(harness-${variant} SHARED checks.c notes.c runner.c)
  target_link_libraries(harness-${variant} PRIVATE quince_options)
  target_compile_options(harness-${variant} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}})
  target_link_options(harness-${variant} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}})
endforeach()

quince_python_tests()
