#pragma once

#include "runtime/class/class.h"

// After a copy of the bytes: retains the strong ivars of `copy` and registers its weak ones.
void ivars_adopt_copy(id copy, id original);

// Frees the ivars and layouts of a class that was built at run time.
void ivars_free(struct class_ro *ro);
