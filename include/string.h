// The C library's header, and what it has on a Mac besides.
#pragma GCC system_header
#include_next <string.h>

#if !defined(QUINCE_STRING_H) && defined(__USE_MISC)
#define QUINCE_STRING_H
#pragma GCC visibility push(default)
__BEGIN_DECLS

#ifndef __USE_GNU
char *strcasestr(const char *text, const char *part);
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
#endif

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char *to, const char *from, size_t size);
size_t strlcat(char *to, const char *from, size_t size);
#endif
char *strnstr(const char *text, const char *part, size_t limit);

void memset_pattern4(void *to, const void *pattern, size_t size);
void memset_pattern8(void *to, const void *pattern, size_t size);
void memset_pattern16(void *to, const void *pattern, size_t size);

__END_DECLS
#pragma GCC visibility pop
#endif
