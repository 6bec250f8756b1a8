#include "runtime/class/storage.h"

#include "abi/hit_path.h"

#include <sys/mman.h>

static struct table mapped_sizes; // Of the classes that malloc could not hold.

static bool is_tagged(const void *address) {
    return (uintptr_t)address > ISA_CLASS_MASK;
}

Class class_allocate(size_t extra_bytes) {
    ASSERT_RUNTIME_LOCKED();
    size_t size = sizeof(struct objc_class) + extra_bytes;
    Class cls = allocate(size);
    if (LIKELY(!is_tagged(cls)))
        return cls;
    free(cls);
    cls = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (cls == MAP_FAILED)
        fatal("out of memory: the runtime needed %zu more bytes", size);
    table_add(&mapped_sizes, cls, (void *)size);
    return cls;
}

void class_free(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    size_t size = (size_t)table_take(&mapped_sizes, cls);
    if (size)
        munmap(cls, size);
    else
        free(cls);
}

void class_require_untagged(Class cls, const char *name) {
    if (is_tagged(cls))
        fatal("class %s cannot lie at %p: its address must fit in 48 bits, with no memory tag",
              name, (void *)cls);
}
