// Text stubs (.tbd), which stand for Apple's libraries in an SDK. Versions 1 to 4 are YAML, and
// version 5 is JSON. What a stub lists for any of its targets counts for all of them.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/bytes.h"

#include <stdbool.h>

struct text_stub {
    const char *install_name;
    string_vector classes;
    string_vector reexports; // Install names.
};
typedef VECTOR(struct text_stub) text_stub_vector;

bool is_named_as_stub(const char *path);

// The library that the file stands for, then any that it re-exports and describes too.
text_stub_vector read_text_stubs(const char *path, struct bytes file);
