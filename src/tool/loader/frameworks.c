#include "tool/loader/frameworks.h"

#include "tool/support/text.h"

const struct framework frameworks[] = {
    {"xctest-quince", "XCTest", "", "XCT"}, // It defines main, which must not bring it in.
    {"corefoundation-quince", "CoreFoundation CoreGraphics QuartzCore", "", NULL},
    {"foundation-quince", "Foundation", "", NULL},
    {"dispatch-quince", "Dispatch", "dispatch", NULL},
    {"darwin-quince", "", "System", NULL},
};
const size_t framework_count = COUNT_OF(frameworks);

const struct framework *framework_named(const char *name) {
    for (size_t i = 0; i < framework_count; i++)
        if (is_one_of(name, frameworks[i].frameworks))
            return &frameworks[i];
    return NULL;
}

const struct framework *framework_for_library(const char *name) {
    for (size_t i = 0; i < framework_count; i++)
        if (same(name, frameworks[i].library) || is_one_of(name, frameworks[i].aliases))
            return &frameworks[i];
    return NULL;
}

const char *no_such_framework(const char *name) {
    string_vector known = {0};
    for (size_t i = 0; i < framework_count; i++) {
        string_vector names = split(frameworks[i].frameworks, " ");
        FOR_EACH (each, names)
            APPEND(known, each);
    }
    sort_strings(known);
    const char *last = known.items[--known.count];
    return format("there is no framework '%s'; Quince has %s and %s", name, join(known, ", "),
                  last);
}

static bool is_file_of(const char *name, const char *library) {
    const char *rest = after(name, "lib");
    return rest && (rest = after(rest, library)) && *rest == '.';
}

bool is_quince_library(const char *name) {
    for (size_t i = 0; i < framework_count; i++)
        if (is_file_of(name, frameworks[i].library))
            return true;
    return is_file_of(name, RUNTIME_LIBRARY);
}
