#include "runtime/class/property.h"

#include "runtime/class/realize.h"

#include <stdio.h>

struct objc_property *property_list_find(struct property_list *list, const char *name) {
    for (uint32_t i = 0; list && i < list->header.count; i++)
        if (strcmp(list->entries[i].name, name) == 0)
            return &list->entries[i];
    return NULL;
}

void property_list_gather(struct property_list *list, pointer_vector *properties) {
    for (uint32_t i = 0; list && i < list->header.count; i++)
        VECTOR_PUSH(*properties, &list->entries[i]);
}

struct property_list *property_list_append(struct property_list *list, const char *name,
                                           const char *attributes) {
    uint32_t count = list ? list->header.count : 0;
    list = reallocate(list, sizeof *list + (count + 1) * sizeof *list->entries);
    list->header = (struct list_header){sizeof *list->entries, count + 1};
    list->entries[count] = (struct objc_property){duplicate_string(name), attributes};
    return list;
}

struct property_list *property_list_copy(const struct property_list *list) {
    struct property_list *copy = NULL;
    for (uint32_t i = 0; list && i < list->header.count; i++)
        copy = property_list_append(copy, list->entries[i].name,
                                    duplicate_string(list->entries[i].attributes));
    return copy;
}

void property_list_free(struct property_list *list) {
    for (uint32_t i = 0; i < list->header.count; i++) {
        free((void *)list->entries[i].name);
        free((void *)list->entries[i].attributes);
    }
    free(list);
}

// Attributes without a value are left out, and a name longer than one letter is quoted.
char *property_attributes_join(const objc_property_attribute_t *attributes, unsigned count) {
    size_t size = 1, used = 0;
    for (unsigned i = 0; i < count; i++)
        if (attributes[i].value)
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen("\"\",");
    char *text = allocate(size);
    for (unsigned i = 0; i < count; i++) {
        if (!attributes[i].value)
            continue;
        const char *quote = strlen(attributes[i].name) > 1 ? "\"" : "";
        used += snprintf(text + used, size - used, "%s%s%s%s%s", used ? "," : "", quote,
                         attributes[i].name, quote, attributes[i].value);
    }
    return text;
}

struct attribute_span {
    const char *name, *value;
    size_t name_length, value_length;
};

// Reads one attribute at `*text` and moves past it. A malformed one ends the string.
static bool next_attribute(const char **text, struct attribute_span *span) {
    const char *start = *text ? *text + strspn(*text, ",") : "";
    if (!*start)
        return false;
    const char *end = strchrnul(start, ',');
    *span = (struct attribute_span){.name = start, .name_length = 1, .value = start + 1};
    if (*start == '"') {
        const char *closing = memchr(start + 1, '"', end - start - 1);
        if (!closing)
            return false;
        *span = (struct attribute_span){start + 1, closing + 1, closing - start - 1, 0};
    }
    span->value_length = end - span->value;
    *text = end;
    return true;
}

static const char *append_text(char **place, const char *text, size_t length) {
    const char *start = memcpy(*place, text, length);
    *place += length + 1;
    return start;
}

objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                      unsigned *out_count) {
    const char *attributes = property_getAttributes(property);
    struct attribute_span span;
    unsigned count = 0;
    for (const char *text = attributes; next_attribute(&text, &span);)
        count++;
    if (out_count)
        *out_count = count;
    if (count == 0)
        return NULL;
    // The strings follow the array, so that one free releases all.
    objc_property_attribute_t *list =
        allocate((count + 1) * sizeof *list + strlen(attributes) + count * 2);
    char *strings = (char *)&list[count + 1];
    for (objc_property_attribute_t *each = list; next_attribute(&attributes, &span); each++) {
        each->name = append_text(&strings, span.name, span.name_length);
        each->value = append_text(&strings, span.value, span.value_length);
    }
    return list;
}

char *property_copyAttributeValue(objc_property_t property, const char *name) {
    if (!name || !*name)
        return NULL;
    struct attribute_span span;
    for (const char *text = property_getAttributes(property); next_attribute(&text, &span);)
        if (span.name_length == strlen(name) && memcmp(span.name, name, span.name_length) == 0)
            return strndup(span.value, span.value_length);
    return NULL;
}

const char *property_getName(objc_property_t property) {
    return property ? property->name : NULL;
}

const char *property_getAttributes(objc_property_t property) {
    return property ? LOAD_ACQUIRE(property->attributes) : NULL;
}

// An unrealized class answers from its ro, and stays unrealized (R8).
static struct objc_property *find_property(Class cls, const char *name) {
    struct objc_property *property = NULL;
    for (int depth = 0; cls && !property; cls = cls->superclass, depth++) {
        if (depth > MAX_CLASS_DEPTH)
            class_fail_on_cycle(cls);
        if (!class_is_realized(cls)) {
            property = property_list_find(class_ro(cls)->properties, name);
            continue;
        }
        struct property_list *list;
        FOR_EACH_LIST (list, cls, PROPERTY_LISTS)
            property = property ? property : property_list_find(list, name);
    }
    return property;
}

objc_property_t class_getProperty(Class cls, const char *name) {
    if (!name)
        return NULL;
    HOLD_RUNTIME_LOCK();
    return find_property(cls, name);
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count) {
    pointer_vector properties = {0};
    if (cls) {
        HOLD_RUNTIME_LOCK();
        cls = class_realize(cls);
        struct property_list *list;
        FOR_EACH_LIST (list, cls, PROPERTY_LISTS)
            property_list_gather(list, &properties);
    }
    return pointer_vector_finish(&properties, count);
}

// Whether the property is in a list that `cls` or an ancestor must free.
static bool is_on_heap(Class cls, const struct objc_property *property) {
    for (; cls; cls = cls->superclass) {
        const struct class_rwe *rwe = class_rw(cls)->rwe;
        for (uint32_t i = 0; rwe && i < rwe->attached[PROPERTY_LISTS].count; i++) {
            const struct attachment *attachment = &rwe->attached[PROPERTY_LISTS].items[i];
            const struct property_list *list = attachment->list;
            if (property >= list->entries && property < list->entries + list->header.count)
                return !attachment->image;
        }
    }
    return false;
}

// A superclass's property of that name counts as the class's (R74).
static bool add_property(Class cls, const char *name, const objc_property_attribute_t *attributes,
                         unsigned count, bool replace) {
    if (!cls || !name)
        return false;
    HOLD_RUNTIME_LOCK();
    cls = class_realize(cls);
    struct objc_property *existing = find_property(cls, name);
    if (existing && !replace)
        return false;
    char *text = property_attributes_join(attributes, count);
    if (!existing) {
        class_attach(cls, PROPERTY_LISTS, property_list_append(NULL, name, text), NULL);
    } else if (is_on_heap(cls, existing)) {
        free((void *)__atomic_exchange_n(&existing->attributes, text, __ATOMIC_RELEASE));
    } else {
        // Nothing frees a compiled list's strings, so this one is interned.
        STORE_RELEASE(existing->attributes, (const char *)sel_registerName(text));
        free(text);
    }
    return true;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count) {
    return add_property(cls, name, attributes, count, false);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count) {
    add_property(cls, name, attributes, count, true);
}
