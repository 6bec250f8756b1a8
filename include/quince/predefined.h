// The macros that clang predefines for an Apple target, as far as they are true on Linux too.
#pragma once

#if defined(__clang__)
#pragma clang system_header

#undef __nullable
#define __nullable _Nullable
#undef __null_unspecified
#define __null_unspecified _Null_unspecified
#undef __nonnull
#define __nonnull _Nonnull

// glibc's prototypes end in `__nonnull ((1, 2))`, which a Mac's do without. The second parenthesis
// tells that from a declarator, as in `id __nonnull (^make)(void)`: only then is __quince_list
// called, and its comma makes the second argument an empty one.
#define _Nonnull(...) __quince_choose(__quince_list __VA_ARGS__, _Nonnull(__VA_ARGS__), )
#define __quince_list(...) ,
#define __quince_choose(...) __quince_second(__VA_ARGS__)
#define __quince_second(first, second, ...) second
#endif

// So that a header which C files share may declare what owns an object.
#if !defined(__OBJC__)
#ifndef __weak
#define __weak
#endif
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#endif
