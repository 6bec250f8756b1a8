// Decides which of NSObject's methods the runtime may perform for a class without a message (R47).
// A class earns its shortcuts when it becomes initialized, and can only lose them afterwards.
#pragma once

#include "runtime/class/class.h"

extern struct objc_class root_class __asm__("OBJC_CLASS_$_NSObject");

// For a class or metaclass whose superclass has had its turn.
void shortcuts_grant(Class cls);

// Takes `shortcuts` from the class and its subclasses.
void shortcuts_withdraw(Class cls, unsigned shortcuts);

// Call after attaching `list` to `cls`.
void shortcuts_note_list(Class cls, struct method_list *list);

// Call when the implementation of a method with a shortcut's selector changes.
void shortcuts_note_patch(Method method);
