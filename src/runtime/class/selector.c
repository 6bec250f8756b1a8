#include "runtime/class/selector.h"

#include "runtime/support/heap.h"
#include "runtime/support/table.h"

enum { ARENA_SIZE = 64 * 1024 };

#define KNOWN_ENTRY(identifier, name, shortcut) {name, shortcut},
const struct known_selector known_selectors[] = {KNOWN_SELECTORS(KNOWN_ENTRY)};

static struct spinlock lock;
static struct table selectors;
static char *arena;
static size_t arena_left;

static const char *name_of(const void *sel) {
    return sel;
}

// Names are copied so that they outlive a bundle (R80), and to choose their addresses. A cache
// picks a slot by the bits above the low three: odd strides of eight bytes reach all its slots.
static SEL store_name(const char *name, size_t length) {
    size_t size = round_up(length + 1, 8) | 8;
    if (size > arena_left) {
        arena_left = size > ARENA_SIZE ? size : ARENA_SIZE;
        arena = allocate_unfilled(arena_left);
    }
    SEL sel = memcpy(arena, name, length + 1);
    arena += size;
    arena_left -= size;
    return sel;
}

INLINE SEL find_or_add(const char *name, bool add) {
    ASSERT_LOCKED(RANK_LEAF);
    size_t length = strlen(name);
    const void *hash = hash_name(name, length);
    struct entry *entry = table_find_name(&selectors, name, hash, name_of);
    if (!entry && add)
        entry = table_add(&selectors, hash, store_name(name, length));
    return entry ? entry->value : NULL;
}

void selectors_register(SEL *names, size_t count, size_t stride) {
    spin_lock(&lock, RANK_LEAF);
    for (size_t i = 0; i < count; i++) {
        SEL *name = (SEL *)((char *)names + i * stride);
        *name = find_or_add((const char *)*name, true);
    }
    spin_unlock(&lock, RANK_LEAF);
}

void selectors_start(void) {
    table_reserve(&selectors, 128);
    for (size_t i = 0; i < KNOWN_SELECTOR_COUNT; i++) {
        const char *name = known_selectors[i].name;
        table_add(&selectors, hash_name(name, strlen(name)), (void *)name);
    }
}

void selectors_at_fork(enum fork_phase phase) {
    spin_at_fork(&lock, phase);
}

INLINE SEL selector_named(const char *name, bool add) {
    if (!name)
        return NULL;
    spin_lock(&lock, RANK_LEAF);
    SEL sel = find_or_add(name, add);
    spin_unlock(&lock, RANK_LEAF);
    return sel;
}

SEL sel_registerName(const char *name) {
    return selector_named(name, true);
}

SEL sel_getUid(const char *name) {
    return sel_registerName(name);
}

SEL sel_lookUpByName(const char *name) {
    return selector_named(name, false);
}

const char *sel_getName(SEL sel) {
    return sel ? (const char *)sel : "<null selector>";
}

BOOL sel_isMapped(SEL sel) {
    return sel && sel_lookUpByName((const char *)sel) == sel;
}

BOOL sel_isEqual(SEL first, SEL second) {
    return first == second;
}
