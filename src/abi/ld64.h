// Where Apple's linker puts a category. The link step follows this and the tool predicts with it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum ld64_fate {
    // The category leaves both category lists. If it was non-lazy its class enters the non-lazy
    // list, where such classes come first, sorted bytewise by name.
    LD64_INTO_CLASS,
    // The plain categories of the class become one, with the name and place of the first.
    LD64_INTO_FIRST_PLAIN,
    LD64_STAYS,
};

// `nonlazy_entries` counts the class and its categories together. A merged method list has the
// last-linked category first; property and protocol lists have the first-linked first. The class's
// own entries come last in all three.
static inline enum ld64_fate ld64_fate(bool class_is_local, size_t nonlazy_entries,
                                       bool category_is_nonlazy) {
    if (class_is_local && nonlazy_entries < 2)
        return LD64_INTO_CLASS;
    return category_is_nonlazy ? LD64_STAYS : LD64_INTO_FIRST_PLAIN;
}
