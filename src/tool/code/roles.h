// The part that a method plays in a swizzle. `frame` is that of the function with the call.
#pragma once

#include "tool/code/meaning.h"

// Of two methods that trade code, one is replaced and the other only stands in for it. This says
// whether `a` is surely the stand-in: it is named after `b`, or was written for the purpose.
bool stands_in_for(struct frame *frame, struct meaning a, struct meaning b);

// Whether the function gives a method of that selector to class_addMethod().
bool adds_method(struct frame *frame, struct meaning method);
// Whether it takes the code that the method has so far. Adding the method is then a swizzle.
bool keeps_old_code(struct frame *frame, struct meaning method);

bool may_be_one_method(struct meaning a, struct meaning b);
