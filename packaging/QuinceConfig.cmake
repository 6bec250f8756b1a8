# Defines Quince::objc, the runtime with the flags that it needs, and Quince::foundation.
# QUINCE_VARIANT picks another build of them: x86_64-asan, x86_64-tsan or aarch64.
if(TARGET Quince::objc)
  return()
endif()

# On Linux, CMake knows how to give a soname and a search path to C but not to Objective-C, whose
# programs would then not find their libraries. These go in the cache to reach every folder.
function(_quince_teach_link_flags)
  foreach(language OBJC OBJCXX)
    foreach(setting
        "SHARED_LIBRARY_SONAME_${language}_FLAG=-Wl,-soname,"
        "SHARED_LIBRARY_RUNTIME_${language}_FLAG=-Wl,-rpath,"
        "SHARED_LIBRARY_RUNTIME_${language}_FLAG_SEP=:"
        "EXECUTABLE_RUNTIME_${language}_FLAG=-Wl,-rpath,"
        "EXECUTABLE_RUNTIME_${language}_FLAG_SEP=:"
        "EXE_EXPORTS_${language}_FLAG=-Wl,--export-dynamic")
      string(REGEX MATCH "^([^=]+)=(.*)$" setting "${setting}")
      if(NOT CMAKE_${CMAKE_MATCH_1})
        set(CMAKE_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" CACHE INTERNAL "")
      endif()
    endforeach()
  endforeach()
endfunction()

function(_quince_define_targets)
  get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  if(NOT QUINCE_VARIANT)
    set(QUINCE_VARIANT ${CMAKE_SYSTEM_PROCESSOR})
  endif()
  set(folder "${prefix}/lib/quince/${QUINCE_VARIANT}")

  # The link flags are those of quince.pc, which gives their reasons.
  add_library(Quince::objc INTERFACE IMPORTED)
  target_include_directories(Quince::objc INTERFACE "${prefix}/include/quince")
  target_compile_options(Quince::objc INTERFACE
    "$<$<COMPILE_LANGUAGE:OBJC,OBJCXX>:-fobjc-runtime=macosx-10.15;-fobjc-exceptions;-fblocks>")
  target_link_options(Quince::objc INTERFACE LINKER:-u,_objc_empty_cache LINKER:-z,nostart-stop-gc
    LINKER:--wrap=_Block_object_assign,--wrap=_Block_object_dispose)
  target_link_libraries(Quince::objc INTERFACE
    "${folder}/libquince-start.a" "${folder}/libobjc-quince.so")

  add_library(Quince::foundation INTERFACE IMPORTED)
  target_link_libraries(Quince::foundation INTERFACE
    "${folder}/libfoundation-quince.so" Quince::objc)
endfunction()

_quince_teach_link_flags()
_quince_define_targets()
