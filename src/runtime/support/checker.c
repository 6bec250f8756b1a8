#include "runtime/support/checker.h"

#include "runtime/support/heap.h"
#include "runtime/support/table.h"

#include <dlfcn.h>
#include <malloc.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

enum { MEMORY_TAG_SHIFT = 56 };

enum allocator known_allocator;

static struct spinlock lock;
static struct table kept_blocks; // Each is its own value.

static const void *library_of(void *function) {
    struct dl_find_object found;
    return _dl_find_object(function, &found) == 0 ? found.dlfo_link_map : NULL;
}

// Only an allocator that looks for overruns gives exactly one byte when asked for one. That finds
// every sanitizer, and each tool of valgrind's that watches the heap.
static enum allocator examine_allocator(void) {
    if (library_of(malloc) != library_of(malloc_usable_size))
        return ALLOCATOR_OTHER;
    void *byte = allocate_unfilled(1);
    bool is_exact = malloc_usable_size(byte) == 1, is_tagged = (uintptr_t)byte >> MEMORY_TAG_SHIFT;
    free(byte);
    if (is_exact)
        return ALLOCATOR_CHECKING;
    // A tag may happen to be zero, so the switch that turns tags on counts too.
    const char *tunables = getenv("GLIBC_TUNABLES");
    if (is_tagged || (tunables && strstr(tunables, "glibc.mem.tagging")))
        return ALLOCATOR_OTHER;
    return ALLOCATOR_ORDINARY;
}

enum allocator ask_allocator(void) {
    enum allocator found = examine_allocator();
    STORE_RELAXED(known_allocator, found);
    return found;
}

void checker_keep(void *block) {
    if (LIKELY(allocator() != ALLOCATOR_CHECKING))
        return;
    spin_lock(&lock, RANK_LEAF);
    table_set(&kept_blocks, block, block);
    spin_unlock(&lock, RANK_LEAF);
}

void checker_forget(void *block) {
    if (LIKELY(allocator() != ALLOCATOR_CHECKING))
        return;
    spin_lock(&lock, RANK_LEAF);
    table_take(&kept_blocks, block);
    spin_unlock(&lock, RANK_LEAF);
}

#if __has_feature(address_sanitizer)

// ASan's own function for this would have an overrun reported as a "use-after-poison".
__attribute__((no_sanitize("address"))) void checker_forbid(void *start, size_t size) {
    enum { HEAP_RED_ZONE = 0xfa };
    size_t scale, offset;
    __asan_get_shadow_mapping(&scale, &offset);
    volatile uint8_t *shadow = (uint8_t *)(((uintptr_t)start >> scale) + offset);
    // Each byte of shadow stands for 8, and may say how many of these are good.
    if ((uintptr_t)start % 8 != 0)
        *shadow++ = (uintptr_t)start % 8;
    for (size_t i = 0; i < size / 8; i++)
        shadow[i] = HEAP_RED_ZONE;
}

#elif defined(__x86_64__)

// A request to valgrind is a run of instructions that does nothing on a real processor.
void checker_forbid(void *start, size_t size) {
    enum { MEMCHECK_MAKE_NO_ACCESS = 'M' << 24 | 'C' << 16 };
    uintptr_t request[6] = {MEMCHECK_MAKE_NO_ACCESS, (uintptr_t)start, size}, result = 0;
    __asm__ volatile("rol $3, %%rdi; rol $13, %%rdi; rol $61, %%rdi; rol $51, %%rdi\n"
                     "xchg %%rbx, %%rbx"
                     : "+d"(result)
                     : "a"(request)
                     : "cc", "memory");
}

#else

void checker_forbid(void *start __attribute__((unused)), size_t size __attribute__((unused))) {}

#endif

void checker_at_fork(enum fork_phase phase) {
    spin_at_fork(&lock, phase);
}
