// Makes `catch (NSObject *const &caught)` work in Objective-C++.
//
// A C++ handler gets one word from the runtime. For `NSObject *` clang takes that word to be the
// object, and for a reference to one it takes it to be the object's address; yet it writes the same
// exception table for both, so no runtime can tell which is wanted. A pointer that is caught by
// value means the same as one caught by reference. So clang is given the source with that `&`
// blanked out, under the file's own name, and no line or column moves.
#pragma once

#include "tool/link/arguments.h"

// clang's arguments to that end, for the Objective-C++ files among `given` and the headers that
// they include from their own folders. Nearly always there are none.
arguments arguments_to_mend_handlers(const arguments *given);
