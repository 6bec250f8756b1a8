// NSZombieEnabled: a deallocated object keeps its memory, and reports any message that it gets.
#pragma once

#include "runtime/support/base.h"

// The class of a zombie has this before the name of the class that it had.
#define ZOMBIE_PREFIX "_NSZombie_"

// Takes the place of free, for an object that has been destructed.
void zombie_make(id object);
