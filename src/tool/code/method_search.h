// Code that finds a method by walking class_copyMethodList() and comparing names.
#pragma once

#include "tool/code/meaning.h"

// The call that gave the list that this load reads, or null if it reads something else.
const struct call *method_list_of(const struct expression *load);

// An entry of that list. It has a selector if control got here because its name was found equal.
struct meaning listed_method(struct inquiry *inquiry, struct frame *frame, const struct call *list);
