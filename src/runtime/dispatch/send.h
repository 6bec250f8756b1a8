// Where the assembly of a send meets C.
#pragma once

#include "runtime/class/class.h"

// Assembly. A cache jumps to these, and nothing calls them.
void send_after_flush(void);
void send_forward(void);

// Called on a cache miss, with the arguments saved. Returns what to jump to.
IMP send_miss(id receiver, SEL sel, Class cls, bool is_stret);

void send_start(void);
