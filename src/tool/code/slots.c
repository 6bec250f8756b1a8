// A tree that takes three bits of the offset at each level. A change copies the path to its leaf.
#include "tool/code/slots.h"

#include "tool/support/arena.h"

#include <stdbool.h>

enum { BITS = 3, FANOUT = 1 << BITS, LEVELS = 6, RANGE = 1 << (BITS * LEVELS), ABOVE_ENTRY = 4096 };

struct slots {
    const void *children[FANOUT]; // At the last level, each is a `struct slot`.
};

static uint64_t key_of(int64_t offset) {
    return (uint64_t)offset + RANGE - ABOVE_ENTRY;
}

static unsigned digit(uint64_t key, unsigned levels_left) {
    return key >> (BITS * (levels_left - 1)) & (FANOUT - 1);
}

const struct slot *slot_at(const struct slots *slots, int64_t offset) {
    uint64_t key = key_of(offset);
    const void *node = key < RANGE ? slots : NULL;
    for (unsigned left = LEVELS; node && left > 0; left--)
        node = ((const struct slots *)node)->children[digit(key, left)];
    return node;
}

static const void *replaced(const struct slots *node, uint64_t key, unsigned left,
                            const struct slot *slot) {
    if (left == 0)
        return slot;
    struct slots *copy = NEW(struct slots);
    if (node)
        *copy = *node;
    const void **child = &copy->children[digit(key, left)];
    *child = replaced(*child, key, left - 1, slot);
    return copy;
}

const struct slots *with_slot(const struct slots *slots, int64_t offset, struct slot slot) {
    if (key_of(offset) < 8 || key_of(offset) >= RANGE - 8)
        return slots;
    for (int64_t at = offset - 7; at < offset + slot.size; at++) {
        const struct slot *old = slot_at(slots, at);
        if (old && at + old->size > offset && (at != offset || !slot.value))
            slots = replaced(slots, key_of(at), LEVELS, NULL);
    }
    if (!slot.value)
        return slots;
    struct slot *kept = NEW(struct slot);
    *kept = slot;
    return replaced(slots, key_of(offset), LEVELS, kept);
}

static void visit_from(const struct slots *base, const struct slots *other, uint64_t key,
                       unsigned left, slot_visitor *visit, void *context) {
    if (!base || base == other)
        return;
    if (left == 0) {
        visit(context, (int64_t)(key - key_of(0)), ((const struct slot *)base)->size);
        return;
    }
    for (unsigned i = 0; i < FANOUT; i++)
        visit_from(base->children[i], other ? other->children[i] : NULL, key << BITS | i, left - 1,
                   visit, context);
}

void visit_changed_slots(const struct slots *base, const struct slots *other, slot_visitor *visit,
                         void *context) {
    visit_from(base, other, 0, LEVELS, visit, context);
}
