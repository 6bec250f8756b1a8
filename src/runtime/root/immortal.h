#pragma once

#include <limits.h>

// The methods of a class whose instances are not counted.
// clang-format off
#define IMMORTAL_METHODS \
    - (id)retain { return self; } \
    - (oneway void)release {} \
    - (id)autorelease { return self; } \
    - (NSUInteger)retainCount { return ULONG_MAX; } \
    - (BOOL)_tryRetain { return YES; } \
    - (BOOL)_isDeallocating { return NO; }
// clang-format on
