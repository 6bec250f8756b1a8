// Tagged pointers: objects with the top bit set, whose class is chosen by the bits below it.
#pragma once

#include "runtime/class/class.h"
#include "runtime/dispatch/layout.h"

// A 3-bit tag fills all 256 entries that start with it, so one load serves both kinds of tag.
HIDDEN extern Class tagged_classes[TAG_COUNT];

INLINE Class tagged_class(id object) {
    return LOAD_ACQUIRE(tagged_classes[((uintptr_t)object >> TAG_SHIFT) % TAG_COUNT]);
}

void tagged_start(void);
void tagged_forget_class(Class cls);
