// The classes and methods of a scope, by the addresses and names that code has for them.
#pragma once

#include "tool/code/scope.h"

struct implementation {
    const char *class_name, *selector;
    enum side side;
    struct code_place code;
    const char *category; // Null for the class itself.
};
typedef VECTOR(const struct implementation *) implementation_vector;

// The name of the class or metaclass whose structure is there, or null.
const char *class_at(struct code_place place, bool *is_meta);
const struct class_def *class_named(struct scope *scope, const char *name);
bool has_subclass(struct scope *scope, const char *name);
// As far as the classes that are here show. A class counts as its own ancestor.
bool inherits_from(struct scope *scope, const char *name, const char *ancestor);

const struct implementation *method_at(struct code_place place);
implementation_vector implementations_of(struct scope *scope, const char *selector);
// The method that a message reaches, if it is in the scope.
const struct implementation *find_implementation(struct scope *scope, const char *class_name,
                                                 enum side side, const char *selector);
