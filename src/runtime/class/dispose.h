#pragma once

#include "runtime/class/class.h"

// Releases what is associated with the class and its metaclass, and zeroes weak references to them.
// It runs user code, so no lock is held.
void class_release_belongings(Class cls);

// Takes a class and its metaclass, realized or not, out of the runtime and frees their records.
// Their subclasses pass to their superclass. Under the runtime lock.
void class_dismantle(Class cls);
