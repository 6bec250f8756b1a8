# The runtime is built once for each variant, into lib/quince/<variant>, and `quince cc` picks one.
# The target runtime-<variant> builds what every program of that variant links, and
# frameworks-<variant> builds that and the frameworks.
set(QUINCE_ARCHITECTURES x86_64)
set(QUINCE_VARIANTS x86_64 x86_64-asan x86_64-tsan)
if(QUINCE_AARCH64 OR QUINCE_TESTS)
  list(APPEND QUINCE_ARCHITECTURES aarch64)
  list(APPEND QUINCE_VARIANTS aarch64)
  # A folder with that processor's libffi, and with the libraries that its tests load.
  if(QUINCE_GNUSTEP)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch arm64 COMMAND_ERROR_IS_FATAL ANY
      OUTPUT_VARIABLE QUINCE_ARM64 OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
endif()

set(QUINCE_VARIANT_FLAGS_x86_64 "")
set(QUINCE_VARIANT_FLAGS_x86_64-asan -fsanitize=address,undefined -fno-sanitize-recover=undefined)
set(QUINCE_VARIANT_FLAGS_x86_64-tsan -fsanitize=thread)
set(QUINCE_VARIANT_FLAGS_aarch64 --target=aarch64-linux-gnu)

# What clang does by default for a Mac, and `quince cc` does for every program.
set(QUINCE_OBJC_FLAGS -fobjc-runtime=macosx-10.15 -fobjc-exceptions -fsigned-char
  -fmax-type-align=16 "SHELL:-Xclang -fencode-extended-block-signature"
  "SHELL:-Xclang -fcompatibility-qualified-id-block-type-checking")

# The aarch64 build that only the tests asked for is not installed.
function(quince_install variant)
  if(QUINCE_AARCH64 OR NOT variant STREQUAL aarch64)
    install(${ARGN} DESTINATION lib/quince/${variant})
  endif()
endfunction()

foreach(variant IN LISTS QUINCE_VARIANTS)
  add_custom_target(runtime-${variant} ALL)
  add_custom_target(frameworks-${variant} ALL)
  add_dependencies(frameworks-${variant} runtime-${variant})
endforeach()

function(quince_use_link_step target variant)
  set(tool ${PROJECT_BINARY_DIR}/bin/quince)
  add_dependencies(${target} quince runtime-${variant})
  target_compile_options(${target} PRIVATE -fdata-sections)
  set_property(TARGET ${target} PROPERTY C_LINKER_LAUNCHER
    sh ${PROJECT_SOURCE_DIR}/cmake/link-with-quince.sh ${tool})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
    $<TARGET_FILE:quince-ld> ${PROJECT_BINARY_DIR}/lib/quince/${variant}/start.o)
endfunction()

# Makes `target`, a shared library that may hold Objective-C, part of a variant. It gets the
# variant's start object, so the runtime finds its classes, unless HAS_START follows, as it does
# for the runtime itself. With COMPACT it goes through the link step, where the tool is built.
function(quince_add_to_variant target variant)
  set(folder ${PROJECT_BINARY_DIR}/lib/quince/${variant})
  if("HAS_START" IN_LIST ARGN)
    add_dependencies(runtime-${variant} ${target})
  else()
    add_dependencies(frameworks-${variant} ${target})
    if("COMPACT" IN_LIST ARGN AND PROJECT_IS_TOP_LEVEL)
      quince_use_link_step(${target} ${variant})
    else()
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:start-${variant}>)
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${QUINCE_HEADERS})
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:OBJC>:${QUINCE_OBJC_FLAGS}>")
  endif()
  target_link_libraries(${target} PRIVATE quince_options)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}}
    -fblocks -fexceptions -fno-plt
    $<$<COMPILE_LANGUAGE:OBJC>:-fobjc-runtime=macosx-10.15 -fobjc-exceptions>)
  target_link_options(${target} PRIVATE ${QUINCE_VARIANT_FLAGS_${variant}} LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${folder} SOVERSION 1 LINKER_LANGUAGE C)
  quince_install(${variant} TARGETS ${target})
endfunction()
