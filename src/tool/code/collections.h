// Array and dictionary literals, whose objects lie on a stack or in a file.
#pragma once

#include "tool/code/meaning.h"

// These take the arguments of the message that a literal is compiled to.
struct meaning make_array(struct meaning objects, struct meaning count);
struct meaning make_dictionary(struct meaning objects, struct meaning keys, struct meaning count);
// Recognizes a literal that the compiler laid out whole. Any other value stays as it is.
struct meaning as_collection(struct meaning value);

// The items of a dictionary are its keys, as in for-in.
struct meaning collection_item(struct inquiry *inquiry, struct frame *frame,
                               struct meaning collection, uint64_t index);
// An array of a dictionary's values, in the order of its keys.
struct meaning values_of(struct meaning dictionary);
struct meaning value_for_key(struct inquiry *inquiry, struct frame *frame,
                             struct meaning dictionary, struct meaning key);
