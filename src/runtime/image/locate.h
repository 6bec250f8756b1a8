// From a loaded object's note to the description of its Objective-C sections (abi/note.h).
#pragma once

#include "abi/note.h"
#include "runtime/image/loaded.h"

// Null if the object has no note. Stops the process, and names the file, if it has one that is
// damaged or of a later version.
const struct image_note *locate_note(const struct loaded *object);

// For an object that has lost its note, what its initializer handed over serves if it is a table.
const struct image_note *locate_without_note(const struct loaded *object,
                                             const struct image_note *given);
