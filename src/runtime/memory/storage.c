#include "runtime/memory/storage.h"

#include "runtime/debug/zombie.h"
#include "runtime/memory/isa.h"
#include "runtime/support/checker.h"

#include <malloc.h>

// Under a checker this follows each object. An object keeps its associated values alive, and the
// anchor is how a leak checker learns it: so it finds a cycle that goes through an association.
struct trailer {
    char red_zone[16]; // So that an overrun of the object is still caught.
    void *anchor;
};

struct object_observers object_observers;

static void ignore(void *object __attribute__((unused))) {}

void quince_observeObjects(quince_object_observer born, quince_object_observer dying) {
    STORE_RELEASE(object_observers.dying, born && !dying ? ignore : dying);
    STORE_RELEASE(object_observers.born, born);
}

static void *allocate_with_trailer(size_t size) {
    if (size > PTRDIFF_MAX)
        return NULL;
    size_t padded = round_up(size, sizeof(void *));
    char *bytes = calloc(1, padded + sizeof(struct trailer));
    if (bytes)
        checker_forbid(bytes + size, padded - size + offsetof(struct trailer, anchor));
    return bytes;
}

// Not calloc, which in glibc skips the thread's cache of small blocks.
static void *allocate_zeroed(size_t size) {
    void *bytes = malloc(size);
    return bytes ? memset(bytes, 0, size) : NULL;
}

id storage_allocate_slowly(uintptr_t isa, size_t size) {
    id object = UNLIKELY(allocator() == ALLOCATOR_CHECKING) ? allocate_with_trailer(size)
                                                            : allocate_zeroed(size);
    if (LIKELY(object)) {
        ISA_OF(object) = isa;
        tell_observer(&object_observers.born, object);
    }
    return object;
}

void storage_free_slowly(id object, size_t size) {
    tell_observer(&object_observers.dying, object);
    if (option_on(ZOMBIES))
        zombie_make(object);
    else if (objects_are_observed())
        free(object);
    else
        spare_keep_or_free(object, size);
}

// Null for an object that the runtime did not allocate.
static struct trailer *trailer_of(id object) {
    if (!is_in_memory(object) || isa_is_raw(LOAD_RELAXED(ISA_OF(object))))
        return NULL;
    return (struct trailer *)((char *)object + malloc_usable_size(object)) - 1;
}

void storage_anchor(id owner, void *record) {
    if (LIKELY(allocator() != ALLOCATOR_CHECKING))
        return;
    struct trailer *trailer = trailer_of(owner);
    if (trailer)
        trailer->anchor = record;
    else
        checker_keep(record);
}

void storage_unanchor(id owner, void *record) {
    if (LIKELY(allocator() != ALLOCATOR_CHECKING))
        return;
    struct trailer *trailer = trailer_of(owner);
    if (trailer)
        trailer->anchor = NULL;
    checker_forget(record);
}
