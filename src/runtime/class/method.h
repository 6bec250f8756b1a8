// Giving a realized class more methods. The next send sees them.
#pragma once

#include "runtime/class/method_list.h"

// `image` is as in `struct attachment`.
void class_attach_methods(Class cls, struct method_list *list, const struct image *image);
void class_add_method(Class cls, SEL name, IMP imp, const char *types);
