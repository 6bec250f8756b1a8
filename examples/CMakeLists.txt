set(examples lazy load_order shadowed initialize extension associated swizzle plugin vanishing
  observing forwarding)
set(run ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:quince>)

list(TRANSFORM examples APPEND .m OUTPUT_VARIABLE sources)
add_custom_target(demo COMMAND ${run} ${sources}
  COMMAND $<TARGET_FILE:quince> test cart/Sources cart/Tests --build-dir ${CMAKE_CURRENT_BINARY_DIR}/cart
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
add_dependencies(demo quince frameworks-x86_64)

if(QUINCE_TESTS)
  foreach(example IN LISTS examples)
    add_test(NAME examples/${example} COMMAND ${run} ${CMAKE_CURRENT_SOURCE_DIR}/${example}.m)
  endforeach()
  quince_add_test(examples/cart $<TARGET_FILE:quince> test ${CMAKE_CURRENT_SOURCE_DIR}/cart --leaks
    --build-dir ${CMAKE_CURRENT_BINARY_DIR}/cart)
  # With the leak check on, which must find nothing of the runtime's.
  add_test(NAME examples/asan COMMAND ${run} ${sources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(examples/asan PROPERTIES ENVIRONMENT EXAMPLE_FLAGS=-fsanitize=address)
endif()
