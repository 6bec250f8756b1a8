// Percent escapes. Use NSURL for the rest.
#ifndef QUINCE_COREFOUNDATION_CFURL_H
#define QUINCE_COREFOUNDATION_CFURL_H

#include <CoreFoundation/CFString.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(NSURL) __CFURL *CFURLRef;

// Escapes what a URL cannot hold, but for `kept`, and `escaped` besides. Either may be NULL.
CF_EXPORT CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator,
                                                              CFStringRef string, CFStringRef kept,
                                                              CFStringRef escaped,
                                                              CFStringEncoding encoding);

// The ASCII characters of `kept` stay escaped. If that is NULL, all do. A bad escape gives NULL.
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator,
                                                                 CFStringRef string,
                                                                 CFStringRef kept);
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(
    CFAllocatorRef allocator, CFStringRef string, CFStringRef kept, CFStringEncoding encoding);

CF_IMPLICIT_BRIDGING_DISABLED

#endif
