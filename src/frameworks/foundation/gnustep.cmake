# Compiles GNUstep Base, unmodified, into the object library gnustep-<architecture>. The sanitizer
# variants link the same objects: as on a Mac, sanitizers see the calls that Foundation makes and
# not its insides, and a build compiles it once instead of three times.
set(source ${QUINCE_GNUSTEP}/Source)
file(GLOB gnustep_sources RELATIVE ${source}
  ${source}/*.m ${source}/Additions/*.m ${source}/GSSocksParser/*.m ${source}/unix/*.m)

# Takes out the files whose names, less the .m, match these patterns.
macro(leave_out)
  string(JOIN | pattern ${ARGN})
  list(FILTER gnustep_sources EXCLUDE REGEX "^(${pattern})\\.m$")
endmacro()

# Replaced by files of this folder, each of which says why.
leave_out(NSObject NSAutoreleasePool NSCopyObject NSProxy NSLog NSKVOSwizzling objc-load
  NSObjCRuntime NSDistributedNotificationCenter NSInvocation NSMethodSignature GSFF.*Invocation
  c.*frame NSCache)
# The runtime has blocks and C++ exceptions.
leave_out(GSBlocks CXXException)
# Alternatives to files that are used, and parts of them.
leave_out(NSKeyValueObserving NSKeyValueCoding.Caching NSKeyValueMutable.* GSConcreteValueTemplate)
# For other systems, or on libraries that Quince does not use.
leave_out(inet_.* libgnustep-base-entry GSAvahi.* GSMDNS.* NSURLSession.* Additions/GC.*)
# Distributed objects, which need GNUstep's daemons and the insides of its NSInvocation.
leave_out(NSConnection NSDistantObject NSPortCoder NSSpellServer)

# What nearly every program runs is linked together, next to the seam. The kernel maps the pages
# around each one that is touched, so code that is spread out costs memory.
set(core NSCharacterSet NSData NSString GSString GSFormat GSPrivateHash Additions/Unicode NSZone
  NSArray GSArray NSDictionary GSDictionary NSValue GSConcreteValue NSNumber NSMapTable
  NSConcreteMapTable NSCallBacks NSEnumerator NSLock NSThread Additions/GSObjCRuntime
  Additions/NSObject+GNUstepBase)
list(TRANSFORM core APPEND .m)
list(REMOVE_ITEM gnustep_sources ${core})
list(APPEND gnustep_sources ${core})
list(TRANSFORM gnustep_sources PREPEND ${source}/)

function(compile_with file)
  set_property(SOURCE ${source}/${file} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

# Apple's NSObject has no -compare:, and libraries ask whether an object answers it.
compile_with(Additions/NSObject+GNUstepBase.m -Dcompare=compareAddresses)
# With __OBJC2__ it would keep a cache of libobjc2's method slots.
compile_with(NSKeyValueCoding.m -U__OBJC2__)
# Each of these is explained in the file that it leads to: defaults.m, encodings.c, pointer_array.m,
# format.m, process.m and the headers in gnustep/.
compile_with(Additions/NSObject+GNUstepBase.m -Datexit=skip_clean_up)
compile_with(NSUserDefaults.m -DGSPrivateDefaultsFlag=GSPrivateDefaultsFlagUnused)
compile_with(GSFormat.m -DGSPrivateFormat=format_as_gnustep_does -includelong_double.h)
compile_with(Additions/Unicode.m -DGSPrivateDefaultCStringEncoding=GSPrivateLocaleEncoding
  -Diconv_open=late_iconv_open -Diconv=late_iconv -Diconv_close=late_iconv_close)
compile_with(NSPointerArray.m
  -Dobjc_loadWeak=load_boxed_weak -Dobjc_storeWeak=store_boxed_weak -DNSLog=ignore_log)
compile_with(NSPathUtilities.m -Dgetpwuid_r=user_with_id -Dgetpwnam_r=user_with_name
  -DNSTemporaryDirectory=GSTemporaryDirectory)
compile_with(GSString.m -DGSUnicode=accept_units)
compile_with(NSDecimal.m -DNSDecimalString=GSDecimalStringWithExponent
  -DNSDecimalFromString=GSDecimalFromShortString)
compile_with(NSHFSFileTypes.m -DNSFileTypeForHFSTypeCode=GSNoFileType
  -DNSHFSTypeCodeFromFileType=GSNoTypeCode)
compile_with(NSRange.m -DNSStringFromRange=GSStringFromRange -DNSRangeFromString=GSRangeFromString)
compile_with(NSNotificationCenter.m -includerethrow.h)
compile_with(NSTimer.m -includerethrow.h)
compile_with(Additions/GSObjCRuntime.m -includeuntyped_selectors.h)
# defaults.m sends this when it is first needed.
compile_with(GSTimSort.m -Dload=install)
# The main thread's run loop drains the main queue.
compile_with(NSRunLoop.m -DGS_USE_LIBDISPATCH_RUNLOOP)

foreach(architecture IN LISTS QUINCE_ARCHITECTURES)
  set(target gnustep-${architecture})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${gnustep_sources})
  target_include_directories(${target} PRIVATE
    gnustep ${PROJECT_SOURCE_DIR}/include ${source} ${QUINCE_GNUSTEP}/Headers ${QUINCE_HEADERS}
    ${QUINCE_XML_HEADERS})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE GNUSTEP GNUSTEP_BASE_LIBRARY
    GNUSTEP_BASE_INTERNAL OBJC_OLD_DISPATCH_PROTOTYPES GNUSTEP_TARGET_CPU="${architecture}")
  target_compile_options(${target} PRIVATE ${QUINCE_VARIANT_FLAGS_${architecture}}
    ${QUINCE_OBJC_FLAGS} -include prefix.h -w -O2 -g0 -UNDEBUG -fPIC -fblocks -fexceptions
    -fdata-sections -fno-strict-aliasing -Wno-error=implicit-function-declaration -Wno-error=int-conversion
    -Wno-error=incompatible-function-pointer-types -fmacro-prefix-map=${source}/=)
endforeach()
