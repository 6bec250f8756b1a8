#pragma once

#include "runtime/support/base.h"

// For an object that is going away. None is left, even if releasing one value sets another.
void associations_release_all(id object);

// Removes and releases, from all objects, those whose key lies in memory that is going away.
void associations_release_keyed_in(uintptr_t start, size_t size);
