// Classes that Swift finishes at run time, and the names that it gives them (R24).
#pragma once

#include "runtime/class/class.h"

// Has Swift prepare a class or stub, and returns the class that results. Drops the runtime lock.
Class swift_initialize(Class cls);

// Between "_TtC4Main3Foo" and "Main.Foo". `kind` is 'C' for a class and 'P' for a protocol.
// The result is on the heap, or is null if the name has another form.
char *swift_demangle(const char *name, char kind);
char *swift_mangle(const char *name, char kind);
