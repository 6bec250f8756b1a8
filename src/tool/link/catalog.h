// Where the classes and categories of a link lie in its objects, with each category tied to its
// class.
#pragma once

#include "tool/link/editor.h"

typedef VECTOR(struct object *) object_list;

#define IMAGE_NOTE_SECTION ".note.quince"
#define CF_LITERAL_SECTION "cfstring"
// With -fno-constant-cfstrings. clang gives it Mach-O's name on ELF too.
#define NS_LITERAL_SECTION "__DATA,__objc_stringobj,regular,no_dead_strip"
#define CLASS_SYMBOL_PREFIX "OBJC_CLASS_$_"

struct linked_class {
    struct place place;
    const char *name;           // Its symbol, or null if it has none.
    const char *symbol;         // The same, but null if no other object can use it.
    struct place nonlazy_entry; // In objc_nlclslist, or none.
    bool is_nonlazy;
    size_t position;                  // See linked_category.
    struct place record, meta_record; // Compact, or none.
};

struct linked_category {
    struct place place;
    struct place entry;         // In objc_catlist.
    struct place nonlazy_entry; // In objc_nlcatlist, or none.
    // Link order goes by this and then by `entry`. It is zero unless LTO has moved the entries.
    size_t position;
    // Its class: where that is if this link defines it, and otherwise its symbol.
    struct place class_place;
    const char *class_symbol;
    struct place record; // Compact, or none.
    bool has_initialize, is_merged;
};

struct catalog {
    VECTOR(struct linked_class) classes;       // Sorted by place.
    VECTOR(struct linked_category) categories; // Those of one class together, in link order.
    const char *obstacle;                      // Why the lists cannot be trusted, or null.
};

struct linked_class *class_at(const struct catalog *catalog, struct place place);
bool have_same_class(const struct linked_category *a, const struct linked_category *b);
void sort_categories(struct catalog *catalog);
