// NSZombieEnabled: a deallocated object keeps its memory, and reports any message that it gets.
#pragma once

#include "runtime/support/base.h"

// Takes the place of free, for an object that has been destructed.
void zombie_make(id object);
