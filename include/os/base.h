// The attribute macros of the os/ and dispatch/ headers.
#ifndef QUINCE_OS_BASE_H
#define QUINCE_OS_BASE_H

#include <objc/objc-api.h>

#define OS_EXPORT OBJC_EXPORT
#define OS_INLINE static __inline__
#define OS_ALWAYS_INLINE __attribute__((always_inline))
#define OS_NOINLINE __attribute__((noinline))
#define OS_NORETURN __attribute__((noreturn))
#define OS_NOTHROW __attribute__((nothrow))
#define OS_NOESCAPE OBJC_NOESCAPE
#define OS_NOT_TAIL_CALLED OBJC_NOT_TAIL_CALLED
#define OS_COLD __attribute__((cold))
#define OS_CONST __attribute__((const))
#define OS_PURE __attribute__((pure))
#define OS_USED __attribute__((used))
#define OS_UNUSED __attribute__((unused))
#define OS_WEAK __attribute__((weak))
#define OS_WARN_RESULT __attribute__((warn_unused_result))
#define OS_NONNULL_ALL __attribute__((nonnull))
#define OS_OVERLOADABLE __attribute__((overloadable))
#define OS_FORMAT_PRINTF(string, first) __attribute__((format(printf, string, first)))
#define OS_EXPECT(value, expected) __builtin_expect(value, expected)
#define OS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define OS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")

#define OS_STRINGIFY_TOKENS(tokens) #tokens
#define OS_STRINGIFY(tokens) OS_STRINGIFY_TOKENS(tokens)
#define OS_CONCAT_TOKENS(left, right) left##right
#define OS_CONCAT(left, right) OS_CONCAT_TOKENS(left, right)

// OS_ENUM(name, type, constants...) declares the constants and the type name_t.
#define OS_ENUM(name, type, ...) \
    typedef type name##_t;       \
    enum { __VA_ARGS__ }
#define OS_OPTIONS OS_ENUM

#endif
