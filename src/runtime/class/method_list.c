#include "runtime/class/method_list.h"

#include "runtime/class/expansion.h"
#include "runtime/class/patch.h"

enum { MAX_UNINDEXED_METHODS = 12, MAX_UNINDEXED_LISTS = 8 };

static struct table indexes; // From a long list to a table of its methods by selector.

static void *follow(const int32_t *offset) {
    return *offset ? (char *)offset + *offset : NULL;
}

struct objc_method method_list_entry(const struct method_list *list, uint32_t index) {
    uint32_t flags = list->header.entry_size_and_flags;
    const void *entry =
        (const char *)list->entries + (size_t)index * (flags & ~METHOD_LIST_FLAG_MASK);
    if (!(flags & METHOD_LIST_IS_RELATIVE))
        return *(const struct objc_method *)entry;
    const struct relative_method *relative = entry;
    return (struct objc_method){*(SEL *)((char *)&relative->name + relative->name),
                                follow(&relative->types), (IMP)follow(&relative->imp)};
}

static struct method_list *allocate_list(uint32_t count, size_t extra_bytes) {
    struct method_list *list = allocate(sizeof *list + count * sizeof *list->entries + extra_bytes);
    list->header = (struct list_header){sizeof *list->entries | METHOD_LIST_ON_HEAP, count};
    return list;
}

struct method_list *method_list_expand(const struct method_list *list) {
    uint32_t count;
    memcpy(&count, (const char *)list + offsetof(struct list_header, count), sizeof count);
    struct method_list *copy = allocate_list(count, 0);
    for (uint32_t i = 0; i < count; i++)
        copy->entries[i] = method_list_entry(list, i);
    return copy;
}

struct method_list *method_list_create(const struct objc_method *methods, uint32_t count) {
    size_t text_size = 0;
    for (uint32_t i = 0; i < count; i++)
        text_size += (methods[i].types ? strlen(methods[i].types) : 0) + 1;
    struct method_list *list = allocate_list(count, text_size);
    char *text = (char *)&list->entries[count];
    for (uint32_t i = 0; i < count; i++) {
        list->entries[i] = (struct objc_method){methods[i].name, text, methods[i].imp};
        text = stpcpy(text, methods[i].types ? methods[i].types : "") + 1;
    }
    list->header.entry_size_and_flags |= METHOD_LIST_PREPARED;
    return list;
}

void method_list_discard(struct method_list *list) {
    if (!list)
        return;
    patches_forget(list);
    struct table *index = table_take(&indexes, list);
    if (index)
        table_clear(index);
    free(index);
    if (list->header.entry_size_and_flags & METHOD_LIST_ON_HEAP)
        free(list);
}

static int compare_name_then_position(const void *left, const void *right) {
    Method a = *(const Method *)left, b = *(const Method *)right;
    if (a->name != b->name)
        return (uintptr_t)a->name < (uintptr_t)b->name ? -1 : 1;
    return (a > b) - (a < b);
}

void method_list_gather(struct method_list *list, pointer_vector *methods) {
    uint32_t count = method_list_prepare(list)->header.count;
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(*methods, &list->entries[i]);
    if (count > 1)
        qsort(methods->items + methods->count - count, count, sizeof *methods->items,
              compare_name_then_position);
}

void method_list_register(struct method_list *list) {
    selectors_register(&list->entries->name, list->header.count, sizeof *list->entries);
    list->header.entry_size_and_flags |= METHOD_LIST_PREPARED;
}

// Later additions hide earlier ones, and within a list the first entry wins.
static void add_to_index(struct table *index, struct method_list *list) {
    table_reserve(index, method_list_prepare(list)->header.count);
    for (uint32_t i = list->header.count; i-- > 0;)
        table_set(index, list->entries[i].name, &list->entries[i]);
}

NOINLINE static Method find_in_long_list(struct method_list *list, SEL sel) {
    struct table *index = table_get(&indexes, list);
    if (!index) {
        index = allocate(sizeof *index);
        add_to_index(index, list);
        table_add(&indexes, list, index);
    }
    return table_get(index, sel);
}

NOINLINE static Method find_by_text(struct method_list *list, SEL sel) {
    list->header.entry_size_and_flags += METHOD_LIST_ONE_SEARCH;
    if (list->header.entry_size_and_flags & METHOD_LIST_MANY_SEARCHES)
        return method_list_find(method_list_prepare(list), sel);
    Method method =
        selector_is_genuine(sel) ? method_list_find_name(list, (const char *)sel) : NULL;
    if (method && method->name != sel) // One that was found before is read without a lock.
        method->name = sel;
    return method;
}

INLINE Method find_in_list(struct method_list *list, SEL sel) {
    if (!(list->header.entry_size_and_flags & METHOD_LIST_PREPARED))
        return find_by_text(list, sel);
    if (list->header.count > MAX_UNINDEXED_METHODS)
        return find_in_long_list(list, sel);
    for (Method each = list->entries; each < list->entries + list->header.count; each++)
        if (each->name == sel)
            return each;
    return NULL;
}

Method method_list_find(struct method_list *list, SEL sel) {
    ASSERT_RUNTIME_LOCKED();
    return find_in_list(list, sel);
}

Method method_list_find_name(struct method_list *list, const char *name) {
    ASSERT_RUNTIME_LOCKED();
    for (uint32_t i = 0; list && i < list->header.count; i++)
        if (is_same_name((const char *)list->entries[i].name, name))
            return &list->entries[i];
    return NULL;
}

// With an index, a class that gains lists one at a time does not take quadratic time.
static Method find_by_index(struct class_rwe *rwe, SEL sel) {
    for (; rwe->indexed < rwe->attached[METHOD_LISTS].count; rwe->indexed++)
        add_to_index(&rwe->method_index, rwe->attached[METHOD_LISTS].items[rwe->indexed].list);
    return table_get(&rwe->method_index, sel);
}

static Method find_attached(struct class_rwe *rwe, SEL sel) {
    uint32_t count = rwe->attached[METHOD_LISTS].count;
    if (count > MAX_UNINDEXED_LISTS)
        return find_by_index(rwe, sel);
    Method method = NULL;
    while (!method && count-- > 0)
        method = method_list_find(rwe->attached[METHOD_LISTS].items[count].list, sel);
    return method;
}

// Most searches only pass through a class, and need not expand its methods until they are many.
// A metaclass mostly has none, which expanding settles for good.
NOINLINE static Method find_in_record(Class cls, SEL sel) {
    STORE_RELEASE(cls->state, cls->state + STATE_ONE_SEARCH);
    if (!(cls->state & (STATE_META | STATE_MANY_SEARCHES))) {
        if (!selector_is_genuine(sel))
            return NULL;
        if (!record_may_have_method(class_rw(cls)->record, (const char *)sel))
            return NULL;
    }
    struct method_list *list = class_expand_methods(cls);
    return list ? find_in_list(list, sel) : NULL;
}

INLINE Method find_in_class(Class cls, SEL sel) {
    ASSERT_RUNTIME_LOCKED();
    const struct class_rw *rw = class_rw(cls);
    Method method = rw->rwe ? find_attached(rw->rwe, sel) : NULL;
    if (method || !rw->methods)
        return method;
    if (rw->methods == METHODS_IN_RECORD)
        return find_in_record(cls, sel);
    return find_in_list(rw->methods, sel);
}

Method class_find_own_method(Class cls, SEL sel) {
    return find_in_class(cls, sel);
}

Method class_find_method(Class cls, SEL sel) {
    Method method = NULL;
    for (; cls && !method; cls = cls->superclass)
        method = find_in_class(cls, sel);
    return method;
}
