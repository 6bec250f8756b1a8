// Method lists. One that is in use has plain, writable entries that never move, since caches and
// users hold their addresses.
//
// Most lists are searched a few times in a run, and making a selector of each name would cost far
// more than those searches. So a list is searched by the text of its names at first, and only an
// entry that is found gets its selector. One that is searched often is then *prepared*: all its
// names become selectors, and a long one gets an index.
#pragma once

#include "runtime/class/class.h"

// These bits of a list's flags are the runtime's.
enum {
    METHOD_LIST_PREPARED = 1,
    METHOD_LIST_ON_HEAP = 2,
    METHOD_LIST_ONE_SEARCH = 1 << 16,    // A count of the searches by text starts here,
    METHOD_LIST_MANY_SEARCHES = 1 << 20, // and ends here, when they have cost what preparing would.
};

// Entry `index` of a list in any form. Its name may still be text.
struct objc_method method_list_entry(const struct method_list *list, uint32_t index);

struct method_list *method_list_expand(const struct method_list *list);

// The list itself if it is null or has plain entries, or else a copy on the heap that has.
INLINE struct method_list *method_list_usable(struct method_list *list) {
    uint32_t form = METHOD_LIST_IS_RELATIVE | ~METHOD_LIST_FLAG_MASK;
    if (!list || (list->header.entry_size_and_flags & form) == sizeof(struct objc_method))
        return list;
    return method_list_expand(list);
}

// A list on the heap with copies of the types. The names must be selectors.
struct method_list *method_list_create(const struct objc_method *methods, uint32_t count);

// For a usable list that is going away; null is fine. One on the heap is freed.
void method_list_discard(struct method_list *list);

void method_list_register(struct method_list *list);

INLINE struct method_list *method_list_prepare(struct method_list *list) {
    ASSERT_RUNTIME_LOCKED();
    if (UNLIKELY(!(list->header.entry_size_and_flags & METHOD_LIST_PREPARED)))
        method_list_register(list);
    return list;
}

// Of two entries with one name the first wins (R18).
Method method_list_find(struct method_list *list, SEL sel);

// Adds the entries to `methods` in the order of their selectors' addresses (R18).
void method_list_gather(struct method_list *list, pointer_vector *methods);

// Searches a usable list, which may be null, and leaves it unprepared.
Method method_list_find_name(struct method_list *list, const char *name);

// The winning method among the lists of one realized class, and among its ancestors' too.
Method class_find_own_method(Class cls, SEL sel);
Method class_find_method(Class cls, SEL sel);
