// The C library's header, and what it shows on a Mac without _GNU_SOURCE.
#pragma GCC system_header
#include_next <stdio.h>

#if !defined(QUINCE_STDIO_H) && defined(__USE_MISC) && !defined(__USE_GNU)
#define QUINCE_STDIO_H
__BEGIN_DECLS
int asprintf(char **text, const char *format, ...) __THROWNL __printflike(2, 3);
int vasprintf(char **text, const char *format, __gnuc_va_list arguments) __THROWNL
    __printflike(2, 0);
__END_DECLS
#endif
