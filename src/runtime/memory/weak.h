#pragma once

#include "runtime/support/base.h"

// Sets to nil every weak variable that holds the object, which is about to be freed.
void weak_zero_all(id object);
