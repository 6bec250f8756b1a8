#pragma once

#include "runtime/support/base.h"

// For an object that is going away. None is left, even if releasing one value sets another.
void associations_release_all(id object);
