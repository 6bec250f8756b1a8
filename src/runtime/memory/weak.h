#pragma once

#include "runtime/support/base.h"

// Sets to nil every weak variable that holds the object, which is about to be freed.
void weak_zero_all(id object);

// Stops tracking the weak variables that lie in memory that is going away.
void weak_forget_variables_in(uintptr_t start, size_t size);
