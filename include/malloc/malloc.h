// The size of a block from malloc. There are no zones.
#ifndef QUINCE_MALLOC_MALLOC_H
#define QUINCE_MALLOC_MALLOC_H

#include <os/base.h>
#include <stdlib.h>

// Unlike a Mac's, it must be given NULL or a pointer that malloc returned.
OS_EXPORT size_t malloc_size(const void *memory);
OS_EXPORT size_t malloc_good_size(size_t size);

#endif
