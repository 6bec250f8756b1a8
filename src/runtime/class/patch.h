// Changes to a method's implementation. Caches point at methods, so none needs a flush (R73).
// While an implementation from a bundle is installed, those that it displaced are remembered.
#pragma once

#include "runtime/class/class.h"

// Returns the old implementation.
IMP patch_set(Method method, IMP imp);
void patch_exchange(Method first, Method second);

// Whether an added method runs code of the image, or did until it was exchanged with another.
bool method_goes_with(const struct objc_method *method, const struct image *image);

// Gives each method that was patched with the image's code the newest implementation that is not.
void patches_undo(const struct image *image);

void patches_forget(const struct method_list *list);
