// What a function's stack holds at one point. A change makes a new version and leaves the old one
// whole, so that each call can keep the version that it saw. Null is the empty version.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct expression;
struct slots;

struct slot {
    const struct expression *value;
    unsigned size;
};

// Offsets count from the stack pointer at the function's entry. One too far from it is not kept.
const struct slot *slot_at(const struct slots *slots, int64_t offset);
// A null value only empties what it overlaps.
const struct slots *with_slot(const struct slots *slots, int64_t offset, struct slot slot);

// Calls `visit` for each slot of `base` that `other` does not share, in time proportional to what
// differs between them.
typedef void slot_visitor(void *context, int64_t offset, unsigned size);
void visit_changed_slots(const struct slots *base, const struct slots *other, slot_visitor *visit,
                         void *context);
