// Foundation's macros and basic types, logging, and names as strings.
#ifndef QUINCE_FOUNDATION_NSOBJCRUNTIME_H
#define QUINCE_FOUNDATION_NSOBJCRUNTIME_H

#include <objc/NSObjCRuntime.h>
#include <stdarg.h>
#include <stdint.h>

#define FOUNDATION_EXPORT OBJC_EXPORT
#define FOUNDATION_EXTERN OBJC_EXTERN
#define NS_INLINE static inline __attribute__((always_inline))

#define NS_ENUM(type, name) OBJC_ENUM(type, name)
#define NS_OPTIONS(type, name) OBJC_OPTIONS(type, name)

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_FORMAT_FUNCTION(string, first) __attribute__((format(__NSString__, string, first)))
#define NS_NOESCAPE OBJC_NOESCAPE
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_RETURNS_RETAINED OBJC_RETURNS_RETAINED
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_SWIFT_NAME(name)

// Each argument is evaluated once.
#define QUINCE_CHOOSE(a, comparison, b, n) QUINCE_CHOOSE_NUMBERED(a, comparison, b, n)
#define QUINCE_CHOOSE_NUMBERED(a, comparison, b, n)                     \
    __extension__({                                                     \
        __typeof__(a) quince_a##n = (a);                                \
        __typeof__(b) quince_b##n = (b);                                \
        quince_a##n comparison quince_b##n ? quince_a##n : quince_b##n; \
    })
#ifndef MIN
#define MIN(a, b) QUINCE_CHOOSE(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) QUINCE_CHOOSE(a, >, b, __COUNTER__)
#endif

typedef double NSTimeInterval;

typedef NS_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1,
    NSOrderedSame,
    NSOrderedDescending,
};

enum { NSNotFound = NSIntegerMax };

// A file that includes this header refers to the library, and so `quince cc` links it, even if the
// file only sends -description or relies on forwarding.
FOUNDATION_EXPORT const char quince_foundation;
__attribute__((used, retain)) static const char *const quince_foundation_use = &quince_foundation;

#ifdef __OBJC__
@class NSString, Protocol;

// Writes one line to standard error, after the time, the program's name, its pid and the thread.
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

// Each gives nil or NULL for nil or NULL, and for an unknown class or protocol.
FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT NSString *NSStringFromClass(Class cls);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT Class NSClassFromString(NSString *name);
FOUNDATION_EXPORT Protocol *NSProtocolFromString(NSString *name);
#endif

#endif
