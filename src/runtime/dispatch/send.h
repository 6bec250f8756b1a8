// Where the assembly of a send meets C.
#pragma once

#include "abi/hit_path.h"
#include "runtime/class/class.h"

// Assembly. A cache jumps to these, and nothing calls them.
void send_after_flush(void);
void send_forward(void);

// Called on a cache miss, with the arguments saved. Returns what to jump to.
IMP send_miss(id receiver, SEL sel, Class cls, bool is_stret);

// Lets an image's own hit path read the caches, unless a sanitizer must see each send. The image
// is of this HIT_LAYOUT, and none of its code has run yet.
void send_open_gate(struct hit_gate *gate);

void send_start(void);
