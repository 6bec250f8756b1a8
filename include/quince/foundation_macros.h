// The rest of the macros with which code written on a Mac marks its declarations.
#ifndef QUINCE_FOUNDATION_MACROS_H
#define QUINCE_FOUNDATION_MACROS_H

#include <Foundation/NSObjCRuntime.h>

#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define FOUNDATION_STATIC_INLINE static inline
#define NS_BLOCKS_AVAILABLE 1
#define NS_NONATOMIC_IOSONLY atomic
#define NS_NONATOMIC_IPHONEONLY atomic
#define NS_RELEASES_ARGUMENT NS_CONSUMED
#define NS_REPLACES_RECEIVER NS_CONSUMES_SELF NS_RETURNS_RETAINED
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION \
    __attribute__((objc_protocol_requires_explicit_implementation))
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END

#define NS_CLOSED_ENUM(type, name) QUINCE_ENUM_WITH(type, name, enum_extensibility(closed))

// `typedef NS_ERROR_ENUM(domain, Name) {...};`, or `NS_ERROR_ENUM(domain) {...};`.
#define NS_ERROR_ENUM(domain, ...) NS_ENUM(NSInteger, ##__VA_ARGS__)

// These speak of Swift, of app extensions or of Apple's releases, and have no effect.
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_IPHONE(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_IPHONE(...)
#define NS_DEPRECATED_WITH_REPLACEMENT_MAC(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_EXTENSION_UNAVAILABLE(message)
#define NS_EXTENSION_UNAVAILABLE_IOS(message)
#define NS_EXTENSION_UNAVAILABLE_MAC(message)
#define NS_REFINED_FOR_SWIFT
#define NS_STRING_ENUM
#define NS_SWIFT_ASYNC(index)
#define NS_SWIFT_ASYNC_NAME(name)
#define NS_SWIFT_ASYNC_NOTHROW
#define NS_SWIFT_ASYNC_THROWS_ON_FALSE(index)
#define NS_SWIFT_ASYNC_THROWS_ON_TRUE(index)
#define NS_SWIFT_BRIDGED_TYPEDEF
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_UNAVAILABLE(message)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(message)
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM

#endif
