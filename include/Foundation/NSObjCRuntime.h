// Foundation's macros and basic types, logging, and names as strings. It replaces GNUstep's header,
// where some of these macros are empty, and which brings in <objc/runtime.h> and macros such as
// _().
#ifndef QUINCE_FOUNDATION_NSOBJCRUNTIME_H
#define QUINCE_FOUNDATION_NSOBJCRUNTIME_H

#include <GNUstepBase/GSVersionMacros.h>
#include <objc/NSObjCRuntime.h>

#define FOUNDATION_EXPORT OBJC_EXPORT
#define FOUNDATION_EXTERN OBJC_EXTERN
#define NS_INLINE static inline __attribute__((always_inline))

// `typedef NS_ENUM(type, Name) {...};`, or `NS_ENUM(type) {...};` for constants alone.
#define NS_ENUM(...) \
    QUINCE_THIRD(__VA_ARGS__, QUINCE_NAMED_ENUM, QUINCE_UNNAMED_ENUM, )(__VA_ARGS__)
#define QUINCE_THIRD(first, second, third, ...) third
#define QUINCE_UNNAMED_ENUM(type) enum __attribute__((enum_extensibility(open))) : type
#define QUINCE_NAMED_ENUM(type, name) QUINCE_ENUM_WITH(type, name, enum_extensibility(open))
#ifdef __cplusplus
#define QUINCE_ENUM_WITH(type, name, ...) \
    int name##_is_an_enum;                \
    enum __attribute__((__VA_ARGS__)) name : type
#define NS_OPTIONS(type, name) OBJC_OPTIONS(type, name)
#else
#define QUINCE_ENUM_WITH(type, name, ...)               \
    enum __attribute__((__VA_ARGS__)) name : type name; \
    enum name : type
#define NS_OPTIONS(type, name) QUINCE_ENUM_WITH(type, name, flag_enum, enum_extensibility(open))
#endif

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_CONSUMED __attribute__((ns_consumed))
#define NS_CONSUMES_SELF __attribute__((ns_consumes_self))
#define NS_FORMAT_ARGUMENT(string) __attribute__((format_arg(string)))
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
#define NS_SWIFT_NOTHROW

// Everything is present in every release, so these say nothing.
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_MAC(...)
#define NS_CLASS_DEPRECATED(...)
#define NS_CLASS_DEPRECATED_MAC(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_MAC(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_ENUM_AVAILABLE_MAC(...)
#define NS_ENUM_DEPRECATED(...)
#define NS_ENUM_DEPRECATED_MAC(...)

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
#ifndef ABS
#define ABS(a)                                           \
    __extension__({                                      \
        __typeof__(a) quince_value = (a);                \
        quince_value < 0 ? -quince_value : quince_value; \
    })
#endif

typedef double NSTimeInterval;

typedef NS_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1,
    NSOrderedSame,
    NSOrderedDescending,
};

typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) {
    NSEnumerationConcurrent = 1,
    NSEnumerationReverse = 2,
};

typedef NS_OPTIONS(NSUInteger, NSSortOptions) {
    NSSortConcurrent = 1,
    NSSortStable = 16,
};

enum { NSNotFound = NSIntegerMax };

// A file that includes this header refers to the library, and so `quince cc` links it, even if the
// file only sends -description or relies on forwarding.
FOUNDATION_EXPORT const char quince_foundation;
__attribute__((used, retain)) static const char *const quince_foundation_use = &quince_foundation;

// Measures the type at the start of an encoding, and returns what follows it.
FOUNDATION_EXPORT const char *NSGetSizeAndAlignment(const char *type, NSUInteger *size,
                                                    NSUInteger *alignment);

#ifdef __OBJC__
@class NSString, Protocol;

typedef NSString *NSExceptionName;
typedef NSComparisonResult (^NSComparator)(id first, id second);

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
