#include "runtime/class/selector.h"

#include "runtime/class/hashed_name.h"
#include "runtime/support/heap.h"

// A cache picks a slot by a selector's low bits. Names are stored from a multiple of this on, so
// those bits, and with them which selectors collide, are the same in every run.
enum { ARENA_ALIGNMENT = 64 * 1024, MAX_ARENAS = 40, NAMES_PER_GAP = 8, FIRST_SLOT_COUNT = 256 };

_Static_assert(KNOWN_SELECTOR_COUNT <= 32, "a set of them is one word");

const struct known_selector *known_selectors;
uint32_t shortcut_candidates[TELLING_LETTERS][LETTER_CLASSES];

static struct spinlock lock;

// A hash table with linear probing. A launch goes through it for every selector reference, and
// knowing the lengths spares it a call of strcmp for each.
static struct slot {
    SEL sel;
    uint32_t hash, length;
} * slots;
static size_t slot_count, selector_count;

// Each is at least twice as large as the last. One is complete before the count takes it in.
static struct arena {
    char *start;
    size_t size;
} arenas[MAX_ARENAS];
static unsigned arena_count;
static char *next_name;
static size_t room_for_names;

static void add_arena(char *start, size_t size) {
    arenas[arena_count] = (struct arena){start, size};
    STORE_RELEASE(arena_count, arena_count + 1);
    next_name = start;
    room_for_names = size;
}

static char *take_room(size_t size) {
    if (UNLIKELY(size > room_for_names)) {
        size_t larger = round_up(2 * arenas[arena_count - 1].size + size, ARENA_ALIGNMENT);
        char *start = aligned_alloc(ARENA_ALIGNMENT, larger);
        if (!start)
            fatal("out of memory: the runtime needed %zu more bytes", larger);
        add_arena(start, larger);
    }
    room_for_names -= size;
    next_name += size;
    return next_name - size;
}

bool selector_is_genuine(SEL sel) {
    for (unsigned i = LOAD_ACQUIRE(arena_count); i-- > 0;)
        if ((uintptr_t)sel - (uintptr_t)arenas[i].start < arenas[i].size)
            return true;
    return false;
}

unsigned shortcut_among(uint32_t candidates, const char *name) {
    for (; candidates; candidates &= candidates - 1) {
        const struct known_selector *known = &known_selectors[__builtin_ctz(candidates)];
        if (strcmp(known->name, name) == 0)
            return known->shortcut;
    }
    return 0;
}

// Names are copied so that they outlive a bundle (R80), and to choose their addresses. A cache
// picks a slot by the bits above the low three: odd strides of eight bytes reach all its slots, so
// selectors that were registered together do not collide. Now and then a stride is left out, or a
// class that has every 64th of a run of like names would find them all in a few slots.
INLINE SEL store_name(const struct hashed_name *name) {
    size_t stride = round_up(name->length + 1, 8) | 8;
    bool leaves_gap = name->hash % NAMES_PER_GAP == 0;
    return memcpy(take_room(leaves_gap ? 2 * stride : stride), name->text, name->length + 1);
}

INLINE bool has_room_for(size_t more, size_t capacity) {
    return (selector_count + more) * 4 < capacity * 3;
}

NOINLINE static void make_room_for(size_t more) {
    size_t capacity = slot_count ? slot_count : FIRST_SLOT_COUNT;
    while (!has_room_for(more, capacity))
        capacity *= 2;
    struct slot *larger = allocate_table(capacity * sizeof *larger);
    for (size_t i = 0; i < slot_count; i++) {
        const struct slot *old = &slots[i];
        if (!old->sel)
            continue;
        size_t at = old->hash;
        while (larger[at & (capacity - 1)].sel)
            at++;
        larger[at & (capacity - 1)] = *old;
    }
    free(slots);
    slots = larger;
    slot_count = capacity;
}

// The name's slot, or the unused one that it would take.
INLINE struct slot *slot_for(const struct hashed_name *name) {
    uint32_t hash = name_index_key(name->hash);
    for (size_t at = hash;; at++) {
        struct slot *slot = &slots[at & (slot_count - 1)];
        if (!slot->sel || (slot->hash == hash && slot->length == name->length &&
                           have_same_bytes((const char *)slot->sel, name->text, name->length)))
            return slot;
    }
}

INLINE SEL fill(struct slot *slot, const struct hashed_name *name, SEL sel) {
    *slot = (struct slot){sel, name_index_key(name->hash), name->length};
    selector_count++;
    if (UNLIKELY(!has_room_for(0, slot_count)))
        make_room_for(0);
    return sel;
}

INLINE SEL find_or_add(const char *text, bool add) {
    ASSERT_LOCKED(RANK_LEAF);
    struct hashed_name name = hash_text(text);
    struct slot *slot = slot_for(&name);
    return slot->sel || !add ? slot->sel : fill(slot, &name, store_name(&name));
}

void selectors_register(SEL *names, size_t count, size_t stride) {
    spin_lock(&lock, RANK_LEAF);
    // About half of an image's references repeat a name, and growing step by step costs more.
    if (!has_room_for(count / 2, slot_count))
        make_room_for(count / 2);
    for (size_t i = 0; i < count; i++) {
        SEL *name = (SEL *)((char *)names + i * stride);
        SEL sel = find_or_add((const char *)*name, true);
        if (*name != sel) // One that is in use already is read without a lock.
            *name = sel;
    }
    spin_unlock(&lock, RANK_LEAF);
}

#define KNOWN_ENTRY(identifier, name, shortcut) {name, shortcut},

void selectors_start(void) {
    static const struct known_selector known[] = {KNOWN_SELECTORS(KNOWN_ENTRY)};
    static char first_arena[2 * ARENA_ALIGNMENT]; // Only the pages in use cost anything.
    add_arena(first_arena + -(uintptr_t)first_arena % ARENA_ALIGNMENT, ARENA_ALIGNMENT);
    known_selectors = memcpy(take_room(sizeof known), known, sizeof known);
    make_room_for(KNOWN_SELECTOR_COUNT);
    for (size_t i = 0; i < KNOWN_SELECTOR_COUNT; i++) {
        struct hashed_name name = hash_text(known_selectors[i].name);
        fill(slot_for(&name), &name, (SEL)name.text);
        for (int k = 0; known[i].shortcut && k < TELLING_LETTERS; k++)
            shortcut_candidates[k][name.text[k] % LETTER_CLASSES] |= 1u << i;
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
