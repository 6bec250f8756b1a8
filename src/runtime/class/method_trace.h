// What `quince trace` is told about methods. All are called under the runtime lock, and only while
// tracing.
#pragma once

#include "runtime/class/method_list.h"
#include "runtime/support/trace.h"

// A method does not know its class, so that is noted when its handle is given out.
void trace_method_of(Class owner, Method method);
void trace_method_inherited_by(Class cls, Method method);
void trace_swizzle(Method method);

// Nor does a method that the link step folded know its category.
void trace_folded_method(IMP imp, const char *category);

// Records which methods `list` hides. It is about to be attached, or with a null `category` it is
// the class's own.
void trace_replacements(Class cls, struct method_list *list, const char *category);
