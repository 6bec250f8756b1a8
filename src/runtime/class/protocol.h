// Every image has its own copy of each protocol that it uses. The first one mapped is the only one
// that users see (R3), and the runtime's lists may point at any of them. All under the runtime
// lock.
#pragma once

#include "runtime/class/class.h"

enum protocol_flags {
    PROTOCOL_IS_CANONICAL = 1 << 29,
    PROTOCOL_IS_UNREGISTERED = 1 << 28,
};

extern struct objc_class protocol_class __asm__("OBJC_CLASS_$_Protocol");

// An older compiler's protocol ends before the last fields.
#define PROTOCOL_FIELD(record, field) \
    ((record)->size > offsetof(struct protocol, field) ? (record)->field : NULL)

INLINE int protocol_list_index(BOOL is_required, BOOL is_instance) {
    return (is_required ? 0 : 2) + (is_instance ? 0 : 1);
}

struct protocol *protocol_named(const char *name);
struct protocol *protocol_canonical(struct protocol *protocol);

// Makes it the one protocol of its name, which must be free.
void protocol_register(struct protocol *protocol);

// The canonical protocol for one that a bundle defines. If it is new it is copied to the heap,
// along with those that it adopts, so that they outlive the bundle.
struct protocol *protocol_register_copy(struct protocol *original);

// Grows a list on the heap, or starts one.
struct protocol_list *protocol_list_append(struct protocol_list *list, struct protocol *protocol);

// Works on an unrealized class, and leaves it so (R8).
bool class_adopts(Class cls, struct protocol *protocol);
