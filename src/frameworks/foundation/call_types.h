// From a type encoding to the description that libffi passes a value by.
#pragma once

#include <ffi.h>
#include <stdbool.h>

// `type` is no array. The result lasts for good.
ffi_type *call_type(const char *type);

// libffi 3.4 spoils the first vector register of an x86-64 call if a structure of an integer word
// and a floating-point word gets the last integer register. This gives the index of such an
// argument, or -1. Passed as two arguments, it takes the same registers.
int argument_to_split(const ffi_cif *interface);

// Whether the caller of a function with this result passes the address for it.
bool is_returned_in_memory(const ffi_type *type);
