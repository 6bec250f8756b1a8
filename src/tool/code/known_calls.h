// What the runtime's and Foundation's functions and methods return, and how their objects lie in a
// file. Text that the program formats stays unknown.
#pragma once

#include "tool/code/meaning.h"

// Returns false if the call is none of them.
bool find_known_result(struct inquiry *inquiry, struct frame *frame, const struct call *call,
                       struct meaning *result);

// Whether it gives the code of a method.
bool takes_implementation(const struct call *call);

// Each reads a value as what its user takes it for. A value of another kind is returned as it is.
struct meaning as_text(struct meaning value); // A selector, or a C string.
struct meaning as_string_object(struct meaning value);
struct meaning as_object(struct meaning value); // A class.

// The method that the runtime would look up. It is null if the class or the selector is.
struct meaning method_meaning(struct meaning cls, struct meaning selector, bool is_class_method);
struct meaning class_of(struct meaning object);
