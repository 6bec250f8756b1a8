// Removes the metadata that compact records have replaced.
#pragma once

#include "tool/link/object.h"

// A retired range that nothing uses loses its relocations. If it has a section to itself, as with
// -fdata-sections, the section goes too; otherwise it is zeroed, since its neighbours cannot move.
void prune_retired(struct object *object);
