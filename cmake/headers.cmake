# Lays out the build folder's include/quince, which is what programs compile against and what is
# installed: links to our headers and, among them, to those of GNUstep Base. Sets QUINCE_GNUSTEP to
# the unpacked source, or else QUINCE_NO_FOUNDATION to the line that says how to supply it.
set(QUINCE_GNUSTEP_TARBALL "" CACHE FILEPATH "GNUstep Base's tarball, instead of a download")
set(QUINCE_HEADERS ${PROJECT_BINARY_DIR}/include/quince)
set(without "Quince is built without Foundation")

# A project that takes Quince in for the runtime alone need not have these.
function(find_what_gnustep_needs)
  find_path(QUINCE_ICU_HEADERS unicode/uvernum.h)
  find_path(QUINCE_XML_HEADERS libxml/parser.h PATH_SUFFIXES libxml2)
  find_path(QUINCE_ZLIB_HEADERS zlib.h)
  find_path(QUINCE_FFI_HEADERS ffi.h)
  if(NOT (QUINCE_ICU_HEADERS AND QUINCE_XML_HEADERS AND QUINCE_ZLIB_HEADERS AND QUINCE_FFI_HEADERS))
    set(QUINCE_NO_FOUNDATION "${without}: install libicu-dev, libxml2-dev, zlib1g-dev and libffi-dev"
      PARENT_SCOPE)
  endif()
endfunction()

function(unpack_gnustep)
  if(QUINCE_GNUSTEP_TARBALL)
    set(named QUINCE_GNUSTEP_TARBALL=${QUINCE_GNUSTEP_TARBALL})
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E env ${named} ${PROJECT_SOURCE_DIR}/scripts/fetch gnustep
    OUTPUT_VARIABLE tarball OUTPUT_STRIP_TRAILING_WHITESPACE
    ERROR_VARIABLE reason ERROR_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    set(QUINCE_NO_FOUNDATION "${without}: ${reason}" PARENT_SCOPE)
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/gnustep)
  if(NOT EXISTS ${folder})
    file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${folder}.partial
      PATTERNS */Source/* */Headers/* */Tools/gdomap.h */COPYING*)
    file(GLOB unpacked ${folder}.partial/*)
    file(RENAME ${unpacked} ${folder})
    file(REMOVE_RECURSE ${folder}.partial)
  endif()
  set(QUINCE_GNUSTEP ${folder} PARENT_SCOPE)
  set(QUINCE_GNUSTEP_ARCHIVE ${tarball} PARENT_SCOPE)
endfunction()

function(link_header target name)
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${QUINCE_HEADERS}/${folder})
  file(CREATE_LINK ${target} ${QUINCE_HEADERS}/${name} SYMBOLIC)
endfunction()

# Says in `text` that the methods whose names start so return a collection of this type.
function(name_elements collection elements methods)
  string(REGEX REPLACE "\n([-+] *\\( *${collection}) *(\\* *\\) *(${methods}))" "\n\\1<${elements}> \\2"
    text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

# Without these, `components.queryItems.firstObject.value` would not compile.
function(name_elements_of_results)
  set(before "${text}")
  name_elements(NSArray "NSString *" "pathComponents|componentsSeparated|stringsByAppendingPaths|\
contentsOfDirectoryAtPath|subpathsAtPath|pathsForResources|localizations|preferredL|arguments|\
callStackSymbols|stringArrayForKey|knownTimeZoneNames|[a-zA-Z]+Symbols")
  name_elements(NSArray "NSURL *" "contentsOfDirectoryAtURL|URLsForDirectory")
  name_elements(NSArray "NSURLQueryItem *" "queryItems|percentEncodedQueryItems")
  name_elements(NSArray "NSTextCheckingResult *" "matchesInString")
  name_elements(NSArray "__kindof NSOperation *" "operations|dependencies")
  name_elements(NSDictionary "NSString *, NSString *" "environment|allHTTPHeaderFields")
  string(REPLACE "NSArray *NSSearchPathFor" "NSArray<NSString *> *NSSearchPathFor" text "${text}")
  if(NOT text STREQUAL before)
    set(text "#ifdef __OBJC__\n@class NSArray<Element>, NSDictionary<Key, Value>, NSOperation, \
NSString, NSTextCheckingResult, NSURL, NSURLQueryItem;\n#endif\n${text}" PARENT_SCOPE)
  endif()
endfunction()

# Many of GNUstep's factory methods are declared to return `id`, so `[NSError error…].code` would not
# compile. Programs get a copy of such a header that says instancetype, as Apple's does. Sets `header`
# to that copy, if one is needed. GNUstep itself is compiled with the original.
function(adapt_for_programs name)
  set(makes_other_objects "JSONObject|propertyList|propertyForKey|deserialize|unarchive|addSubscriber")
  file(READ ${header} original)
  string(REGEX REPLACE "\n\\+ *\\(id\\)" "\n+ (instancetype)" text "${original}")
  string(REGEX REPLACE "\\(instancetype\\)( *(${makes_other_objects}))" "(id)\\1" text "${text}")
  name_elements_of_results()
  if(text STREQUAL original OR name STREQUAL Foundation/NSXMLNode.h)
    return()
  endif()
  set(copy ${QUINCE_GNUSTEP}/Adapted/${name})
  file(WRITE ${copy}.new "// Changed by Quince's build: results have the types that they have on a Mac.\n${text}")
  file(COPY_FILE ${copy}.new ${copy} ONLY_IF_DIFFERENT)
  set(header ${copy} PARENT_SCOPE)
endfunction()

# A header of ours takes the place of GNUstep's, which it may include as <GNUstepBase/Foundation/…>.
function(link_gnustep_headers)
  set(theirs ${QUINCE_GNUSTEP}/Headers)
  file(GLOB headers RELATIVE ${theirs} ${theirs}/Foundation/*.h ${theirs}/CoreFoundation/*.h)
  foreach(name IN LISTS headers)
    set(header ${theirs}/${name})
    adapt_for_programs(${name})
    if(NOT EXISTS ${QUINCE_HEADERS}/${name})
      link_header(${header} ${name})
      continue()
    endif()
    file(READ ${QUINCE_HEADERS}/${name} ours)
    if(ours MATCHES "<GNUstepBase/${name}>")
      link_header(${header} GNUstepBase/${name})
    endif()
  endforeach()
endfunction()

# Whoever includes a header of Foundation's gets the one line, and nothing after it. Under -w the
# warning is silent, and it is the #include that stops the compiler with that line.
function(write_absent_headers)
  file(GLOB headers ${QUINCE_HEADERS}/Foundation/*.h)
  string(REPLACE "\"" "'" line "${QUINCE_NO_FOUNDATION}")
  foreach(header IN LISTS headers ITEMS ${QUINCE_HEADERS}/Foundation/NSString.h)
    file(REMOVE ${header})
    file(WRITE ${header} "#pragma clang diagnostic fatal \"-W#warnings\"\n#warning \"${line}\"\n"
      "#include \"${line}\"\n")
  endforeach()
endfunction()

function(lay_out_headers)
  file(REMOVE_RECURSE ${QUINCE_HEADERS})
  set(ours ${PROJECT_SOURCE_DIR}/include)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${ours} ${ours}/*)
  foreach(name IN LISTS headers)
    link_header(${ours}/${name} ${name})
  endforeach()
  if(QUINCE_GNUSTEP)
    link_gnustep_headers()
  else()
    message(NOTICE "${QUINCE_NO_FOUNDATION}")
    write_absent_headers()
  endif()
endfunction()

find_what_gnustep_needs()
if(NOT QUINCE_NO_FOUNDATION)
  unpack_gnustep()
endif()
lay_out_headers()
