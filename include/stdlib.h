// The C library's header, and what it has on a Mac besides.
#pragma GCC system_header
#include_next <stdlib.h>

#if !defined(QUINCE_STDLIB_H) && defined(__USE_MISC)
#define QUINCE_STDLIB_H
#pragma GCC visibility push(default)
__BEGIN_DECLS

// As realloc, but frees the memory if it fails.
void *reallocf(void *memory, size_t size);
const char *getprogname(void);

#ifdef __BLOCKS__
typedef int (^quince_compare_block_t)(const void *, const void *);
int atexit_b(void (^block)(void));
void qsort_b(void *items, size_t count, size_t size,
             __attribute__((noescape)) quince_compare_block_t compare);
void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                __attribute__((noescape)) quince_compare_block_t compare);
#endif

__END_DECLS
#pragma GCC visibility pop
#endif
