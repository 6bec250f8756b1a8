#pragma once

#include "runtime/support/base.h"

// For an object that is going away. None is left, even if releasing one value sets another.
void associations_release_all(id object);

// Calls `visit`, with no lock held, for each association that owns its value.
void associations_visit_owned(id object, void (*visit)(const void *key, id value, void *context),
                              void *context);

// Removes and releases, from all objects, those whose key lies in memory that is going away.
void associations_release_keyed_in(uintptr_t start, size_t size);
