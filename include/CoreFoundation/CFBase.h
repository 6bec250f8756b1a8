// CoreFoundation's macros and types, and what all its objects can do.
#ifndef QUINCE_COREFOUNDATION_CFBASE_H
#define QUINCE_COREFOUNDATION_CFBASE_H

#include <Block.h>
#include <MacTypes.h>
#include <mach/port.h>
#include <os/availability.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/types.h>

#define CF_EXPORT OBJC_EXPORT
#define CF_INLINE static inline __attribute__((always_inline))
#define CF_EXTERN_C_BEGIN __BEGIN_DECLS
#define CF_EXTERN_C_END __END_DECLS
#define CF_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define CF_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define CF_FORMAT_FUNCTION(string, first) __attribute__((format(CFString, string, first)))
#define CF_NOESCAPE OBJC_NOESCAPE
#define CF_WARN_UNUSED_RESULT __attribute__((warn_unused_result))

// Between these, ARC knows from a function's name whether its caller owns the result.
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_BRIDGED_TYPE(name) __attribute__((objc_bridge(name)))
#define CF_BRIDGED_MUTABLE_TYPE(name) __attribute__((objc_bridge_mutable(name)))

// `typedef CF_ENUM(type, Name) {...};`, or `CF_ENUM(type) {...};` for constants alone.
#define CF_ENUM(...) QUINCE_CF_THIRD(__VA_ARGS__, OBJC_ENUM, QUINCE_CF_UNNAMED_ENUM, )(__VA_ARGS__)
#define QUINCE_CF_THIRD(first, second, third, ...) third
#define QUINCE_CF_UNNAMED_ENUM(type) enum : type
#define CF_CLOSED_ENUM OBJC_ENUM
#define CF_OPTIONS OBJC_OPTIONS

// These speak of Swift or of Apple's releases, and have no effect.
#define CF_AVAILABLE(...)
#define CF_AVAILABLE_IOS(...)
#define CF_AVAILABLE_MAC(...)
#define CF_DEPRECATED(...)
#define CF_ENUM_AVAILABLE(...)
#define CF_EXTENSIBLE_STRING_ENUM
#define CF_REFINED_FOR_SWIFT
#define CF_STRING_ENUM
#define CF_SWIFT_NAME(name)
#define CF_SWIFT_UNAVAILABLE(message)
#define CF_TYPED_ENUM
#define CF_TYPED_EXTENSIBLE_ENUM

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

typedef long CFIndex;
typedef unsigned long CFTypeID, CFOptionFlags, CFHashCode;
typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef CF_BRIDGED_TYPE(id) CFTypeRef CFPropertyListRef;
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
typedef const struct CF_BRIDGED_TYPE(NSNull) __CFNull *CFNullRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;
typedef struct CF_BRIDGED_TYPE(NSError) __CFError *CFErrorRef;

typedef CF_ENUM(CFIndex, CFComparisonResult) {
    kCFCompareLessThan = -1,
    kCFCompareEqualTo,
    kCFCompareGreaterThan,
};
typedef CFComparisonResult (*CFComparatorFunction)(const void *a, const void *b, void *context);

static const CFIndex kCFNotFound = -1;

typedef struct {
    CFIndex location, length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

// All memory is malloc's. An allocator matters only where it says who frees the caller's bytes.
CF_EXPORT const CFAllocatorRef kCFAllocatorDefault, kCFAllocatorSystemDefault, kCFAllocatorMalloc,
    kCFAllocatorNull;
CF_EXPORT const CFNullRef kCFNull;

// These stop the program if they are given NULL.
CF_EXPORT CFTypeRef CFRetain(CFTypeRef object);
CF_EXPORT void CFRelease(CFTypeRef object);
CF_EXPORT CFTypeRef CFAutorelease(CF_RELEASES_ARGUMENT CFTypeRef object);

CF_IMPLICIT_BRIDGING_ENABLED

CF_EXPORT CFAllocatorRef CFAllocatorGetDefault(void);
CF_EXPORT CFAllocatorRef CFGetAllocator(CFTypeRef object);
CF_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);
CF_EXPORT Boolean CFEqual(CFTypeRef a, CFTypeRef b);
CF_EXPORT CFHashCode CFHash(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyDescription(CFTypeRef object);
CF_EXPORT void CFShow(CFTypeRef object);
CF_EXPORT CFTypeID CFGetTypeID(CFTypeRef object);
CF_EXPORT CFTypeID CFNullGetTypeID(void);

CF_IMPLICIT_BRIDGING_DISABLED

#endif
