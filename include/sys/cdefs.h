// The C library's header, and the attribute macros that it has on a Mac. Every header of the C
// library includes this one.
#pragma GCC system_header
#include_next <sys/cdefs.h>

#ifndef QUINCE_SYS_CDEFS_H
#define QUINCE_SYS_CDEFS_H

// Otherwise a module would export the C library's meaning of __nonnull.
#ifdef __OBJC__
#include <quince/predefined.h>
#endif

// A few system headers have a field with one of these two names, and are wrapped to hide the macro.
#ifndef __unused
#define __unused __attribute__((__unused__))
#endif
#define __used __attribute__((__used__))
#define __cold __attribute__((__cold__))
#define __dead2 __attribute__((__noreturn__))
#define __deprecated __attribute__((__deprecated__))
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __printflike(string, first) __attribute__((__format__(__printf__, string, first)))
#define __pure2 __attribute__((__const__))
#define __result_use_check __attribute__((__warn_unused_result__))
#define __scanflike(string, first) __attribute__((__format__(__scanf__, string, first)))
#define __unavailable __attribute__((__unavailable__))

#endif
