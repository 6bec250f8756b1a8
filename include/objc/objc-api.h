// The attribute macros that the other headers, and code written for Apple's, rely on.
#ifndef _OBJC_OBJC_API_H_
#define _OBJC_OBJC_API_H_

#include <quince/predefined.h>

// Code from a Mac counts on these, which come with any of the runtime's headers there.
#include <AvailabilityMacros.h>
#include <stddef.h>
#include <sys/types.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#ifndef __has_attribute
#define __has_attribute(attribute) 0
#endif

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif
#define OBJC_NO_GC 1
#define OBJC_NO_GC_API 1

// Define this as 1 to call IMPs and objc_msgSend without a cast, as variadic functions.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline

#define OBJC_NORETURN __attribute__((noreturn))
#define OBJC_COLD __attribute__((cold))

// Everything is present in every release, so these say nothing.
#define OBJC_AVAILABLE(...)
#define OBJC_SWIFT_UNAVAILABLE(message)
#define OBJC_ISA_AVAILABILITY

#define OBJC_DEPRECATED(message) __attribute__((deprecated(message)))
#define OBJC_UNAVAILABLE(message) __attribute__((unavailable(message)))

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("ARC does not allow this")
#else
#define OBJC_ARC_UNAVAILABLE
#endif

#if defined(__OBJC__) && __has_attribute(ns_returns_retained)
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

#if __has_attribute(objc_root_class)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_ROOT_CLASS
#endif

#if __has_attribute(noescape)
#define OBJC_NOESCAPE __attribute__((noescape))
#else
#define OBJC_NOESCAPE
#endif

// For a function that finds its caller's image from the return address.
#if __has_attribute(not_tail_called)
#define OBJC_NOT_TAIL_CALLED __attribute__((not_tail_called))
#else
#define OBJC_NOT_TAIL_CALLED
#endif

// `typedef OBJC_ENUM(type, Name) {...};` declares an enumeration that has the size of `type`.
#if defined(__cplusplus)
#define OBJC_ENUM(type, name) \
    int name##_is_an_enum;    \
    enum name : type
#define OBJC_OPTIONS(type, name) \
    type name;                   \
    enum : type
#elif __has_feature(objc_fixed_enum)
#define OBJC_ENUM(type, name) \
    enum name : type name;    \
    enum name : type
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#else
#define OBJC_ENUM(type, name) \
    type name;                \
    enum
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif

#endif
