// What we know of Apple's common classes without having them: their superclasses, and the methods
// that a category is likeliest to replace.
#pragma once

#include "tool/model/image.h"
#include "tool/support/map.h"

// Makes each selector that is known of any of them a key of the table.
void list_system_selectors(struct table *selectors);

bool is_known_system_class(const char *name);

// Null for a root class and for one that is not known.
const char *system_superclass(const char *name);

// The class, this one or the nearest ancestor, that is known to define the method. A class that is
// not known is taken to descend from NSObject. Null if there is none.
const char *system_definer(const char *class_name, enum side side, const char *selector);
