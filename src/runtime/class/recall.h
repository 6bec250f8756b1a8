// A cache of the classes that users have looked up by name. Reading it takes no lock, and touches
// no class.
#pragma once

#include "runtime/class/class.h"
#include "runtime/class/hashed_name.h"

// A realized class, or Nil.
Class recall_class(const char *text);

// These two are called under the runtime lock. `name` is the class's own, as compiled.
void recall_note(const struct hashed_name *name, Class cls);
void recall_forget(const char *text);
