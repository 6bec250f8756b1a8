// What the files of this folder share. A CoreFoundation object is a Foundation object, so most
// functions are one message. They are compiled without ARC, which lets a pointer that is no object
// pass through a message to a collection with callbacks.
#pragma once

#import <Foundation/Foundation.h>

// The parameters and formats are Apple's.
#pragma clang diagnostic ignored "-Wunused-parameter"
#pragma clang diagnostic ignored "-Wformat-nonliteral"

static inline NSRange range_of(CFRange range) {
    return NSMakeRange(range.location, range.length);
}

// Bytes that a ...NoCopy function was given, once it has copied them after all.
static inline void free_with(CFAllocatorRef deallocator, const void *bytes) {
    if (deallocator != kCFAllocatorNull)
        free((void *)bytes);
}
