// Trampolines come in areas: a run of identical code, then a run of data. The code is written once,
// before it becomes executable, and each piece finds its data at a fixed distance.
#include "runtime/dispatch/trampoline.h"

#include "runtime/dispatch/layout.h"
#include "runtime/image/image.h"
#include "runtime/language/block.h"

#include <errno.h>
#include <sys/mman.h>

struct trampoline_data {
    struct block *block; // Null when unused.
    union {
        IMP enter;
        struct trampoline_data *next_unused;
    };
};

_Static_assert(sizeof(struct trampoline_data) == TRAMPOLINE_SIZE, "code and data keep in step");
_Static_assert(offsetof(struct block, invoke) == BLOCK_INVOKE, "BLOCK_INVOKE");

HIDDEN extern const char trampoline_template[TRAMPOLINE_SIZE];
void trampoline_enter(void);
void trampoline_enter_stret(void);

// LeakSanitizer's, if the program has it. It looks for pointers in mapped memory only when told to.
EXPORT __attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);

// Under the runtime lock.
static VECTOR(char *) areas;
static size_t used_in_newest_area = TRAMPOLINE_DATA_DISTANCE;
static struct trampoline_data *first_unused;

static void add_area(void) {
    char *area = mmap(NULL, 2 * TRAMPOLINE_DATA_DISTANCE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED)
        fatal("out of memory: the runtime needed room for block trampolines");
    for (size_t at = 0; at < TRAMPOLINE_DATA_DISTANCE; at += TRAMPOLINE_SIZE)
        memcpy(area + at, trampoline_template, TRAMPOLINE_SIZE);
    __builtin___clear_cache(area, area + TRAMPOLINE_DATA_DISTANCE);
    if (mprotect(area, TRAMPOLINE_DATA_DISTANCE, PROT_READ | PROT_EXEC) != 0)
        fatal("cannot make block trampolines executable: %s", strerror(errno));
    if (__lsan_register_root_region)
        __lsan_register_root_region(area + TRAMPOLINE_DATA_DISTANCE, TRAMPOLINE_DATA_DISTANCE);
    VECTOR_PUSH(areas, area);
    used_in_newest_area = 0;
}

static struct trampoline_data *take_unused(void) {
    struct trampoline_data *data = first_unused;
    if (data) {
        first_unused = data->next_unused;
        return data;
    }
    if (used_in_newest_area == TRAMPOLINE_DATA_DISTANCE)
        add_area();
    data = (void *)(areas.items[areas.count - 1] + TRAMPOLINE_DATA_DISTANCE + used_in_newest_area);
    used_in_newest_area += TRAMPOLINE_SIZE;
    return data;
}

// Null unless `imp` is a trampoline in use.
static struct trampoline_data *data_of(IMP imp) {
    ASSERT_RUNTIME_LOCKED();
    for (uint32_t i = 0; i < areas.count; i++) {
        uintptr_t offset = (uintptr_t)imp - (uintptr_t)areas.items[i];
        if (offset < TRAMPOLINE_DATA_DISTANCE && offset % TRAMPOLINE_SIZE == 0) {
            struct trampoline_data *data =
                (void *)(areas.items[i] + TRAMPOLINE_DATA_DISTANCE + offset);
            return data->block ? data : NULL;
        }
    }
    return NULL;
}

const void *trampoline_target(IMP imp) {
    const struct trampoline_data *data = data_of(imp);
    return data ? data->block->invoke : NULL;
}

IMP imp_implementationWithBlock(id block) {
    struct block *copy = _Block_copy(block);
    if (!copy)
        return NULL;
    IMP enter = trampoline_enter;
#ifdef __x86_64__
    if (_Block_use_stret(copy))
        enter = trampoline_enter_stret;
#endif
    HOLD_RUNTIME_LOCK();
    struct trampoline_data *data = take_unused();
    *data = (struct trampoline_data){copy, {enter}};
    return (IMP)((char *)data - TRAMPOLINE_DATA_DISTANCE);
}

id imp_getBlock(IMP imp) {
    HOLD_RUNTIME_LOCK();
    const struct trampoline_data *data = data_of(imp);
    return data ? (id)data->block : nil;
}

static struct block *retire(struct trampoline_data *data) {
    struct block *block = data->block;
    *data = (struct trampoline_data){.next_unused = first_unused};
    first_unused = data;
    return block;
}

BOOL imp_removeBlock(IMP imp) {
    runtime_lock();
    struct trampoline_data *data = data_of(imp);
    struct block *block = data ? retire(data) : NULL;
    runtime_unlock();
    _Block_release(block);
    return block != NULL;
}

void trampolines_take_blocks(const struct image *image, pointer_vector *blocks) {
    ASSERT_RUNTIME_LOCKED();
    for (uint32_t i = 0; i < areas.count; i++) {
        struct trampoline_data *data = (void *)(areas.items[i] + TRAMPOLINE_DATA_DISTANCE);
        for (size_t k = 0; k < TRAMPOLINE_DATA_DISTANCE / TRAMPOLINE_SIZE; k++)
            if (data[k].block && image_contains(image, data[k].block->invoke))
                VECTOR_PUSH(*blocks, retire(&data[k]));
    }
}
