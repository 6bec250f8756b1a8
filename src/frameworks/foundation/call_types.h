// From a type encoding to the description that libffi passes a value by.
#pragma once

#include <ffi.h>
#include <stdbool.h>

// `type` is no array. The result lasts for good.
ffi_type *call_type(const char *type);

// Whether the caller of a function with this result passes the address for it.
bool is_returned_in_memory(const ffi_type *type);
