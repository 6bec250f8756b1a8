// A cache of the classes that users have looked up by name. Reading it takes no lock, and touches
// no class.
#pragma once

#include "runtime/class/class.h"

// A realized class, or Nil.
Class recall_class(const char *name);

// These two are called under the runtime lock.
void recall_note(Class cls);
void recall_forget(const char *name);
