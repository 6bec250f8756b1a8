#include "runtime/class/method_list.h"

#include "runtime/class/patch.h"

enum { MAX_INSERTION_SORT = 32, MAX_UNINDEXED_LISTS = 8 };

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
    if (count == 1)
        list->header.entry_size_and_flags |= METHOD_LIST_PREPARED;
    return list;
}

void method_list_discard(struct method_list *list) {
    if (!list)
        return;
    patches_forget(list);
    if (list->header.entry_size_and_flags & METHOD_LIST_ON_HEAP)
        free(list);
}

static int compare_name_then_position(const void *left, const void *right) {
    Method a = *(const Method *)left, b = *(const Method *)right;
    if (a->name != b->name)
        return (uintptr_t)a->name < (uintptr_t)b->name ? -1 : 1;
    return (a > b) - (a < b);
}

static void sort_long_list(struct objc_method *methods, uint32_t count) {
    struct objc_method *original = duplicate(methods, count * sizeof *methods);
    Method *order = allocate(count * sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = &original[i];
    qsort(order, count, sizeof *order, compare_name_then_position);
    for (uint32_t i = 0; i < count; i++)
        methods[i] = *order[i];
    free(order);
    free(original);
}

// The sort is stable, so of two entries with one name the first stays first, and wins (R18).
void method_list_sort(struct method_list *list) {
    struct objc_method *methods = list->entries;
    uint32_t count = list->header.count;
    selectors_register(&methods->name, count, sizeof *methods);
    for (uint32_t i = 1; i < count; i++) {
        struct objc_method moving = methods[i];
        uint32_t place = i;
        while (place > 0 && (uintptr_t)methods[place - 1].name > (uintptr_t)moving.name) {
            methods[place] = methods[place - 1];
            place--;
        }
        methods[place] = moving;
        if (i - place > MAX_INSERTION_SORT) {
            sort_long_list(methods, count);
            break;
        }
    }
    list->header.entry_size_and_flags |= METHOD_LIST_PREPARED;
}

Method method_list_find(struct method_list *list, SEL sel) {
    Method first = method_list_prepare(list)->entries;
    uint32_t count = list->header.count;
    if (count == 0 || (uintptr_t)sel < (uintptr_t)first->name ||
        (uintptr_t)sel > (uintptr_t)first[count - 1].name)
        return NULL;
    while (count > 1) {
        uint32_t half = count / 2;
        first += (uintptr_t)first[half - 1].name < (uintptr_t)sel ? half : 0;
        count -= half;
    }
    return first->name == sel ? first : NULL;
}

Method method_list_find_name(struct method_list *list, const char *name) {
    ASSERT_RUNTIME_LOCKED();
    for (uint32_t i = 0; list && i < list->header.count; i++)
        if (strcmp((const char *)list->entries[i].name, name) == 0)
            return &list->entries[i];
    return NULL;
}

// With an index, a class that gains lists one at a time does not take quadratic time.
static Method find_by_index(struct class_rwe *rwe, SEL sel) {
    for (; rwe->indexed < rwe->attached[METHOD_LISTS].count; rwe->indexed++) {
        struct method_list *list = rwe->attached[METHOD_LISTS].items[rwe->indexed].list;
        for (uint32_t i = method_list_prepare(list)->header.count; i-- > 0;)
            table_set(&rwe->method_index, list->entries[i].name, &list->entries[i]);
    }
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

Method class_find_own_method(Class cls, SEL sel) {
    ASSERT_RUNTIME_LOCKED();
    const struct class_rw *rw = class_rw(cls);
    Method method = rw->rwe ? find_attached(rw->rwe, sel) : NULL;
    return method || !rw->methods ? method : method_list_find(rw->methods, sel);
}

Method class_find_method(Class cls, SEL sel) {
    Method method = NULL;
    for (; cls && !method; cls = cls->superclass)
        method = class_find_own_method(cls, sel);
    return method;
}
