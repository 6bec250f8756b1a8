// The protocol table, and what can be asked of a protocol.
#include "runtime/class/protocol.h"

#include "runtime/class/category.h"
#include "runtime/class/expansion.h"
#include "runtime/class/method_list.h"
#include "runtime/class/property.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/swift.h"

static struct table protocols;

static const char *name_of(const void *protocol) {
    return ((const struct protocol *)protocol)->name;
}

struct protocol *protocol_named(const char *name) {
    ASSERT_RUNTIME_LOCKED();
    struct entry *entry = table_find_name(&protocols, name, hash_name(name, strlen(name)), name_of);
    return entry ? entry->value : NULL;
}

struct protocol *protocol_canonical(struct protocol *protocol) {
    struct protocol *first =
        protocol->flags & PROTOCOL_IS_CANONICAL ? NULL : protocol_named(protocol->name);
    return first ? first : protocol;
}

void protocol_register(struct protocol *protocol) {
    ASSERT_RUNTIME_LOCKED();
    protocol->isa = &protocol_class;
    protocol->flags = (protocol->flags | PROTOCOL_IS_CANONICAL) & ~PROTOCOL_IS_UNREGISTERED;
    table_add(&protocols, hash_name(protocol->name, strlen(protocol->name)), protocol);
}

static size_t length_of(const struct protocol_list *list) {
    return list ? list->count : 0;
}

static struct protocol *adopted_at(const struct protocol_list *list, size_t index) {
    return protocol_canonical(list->entries[index]);
}

static bool conforms(struct protocol *protocol, struct protocol *other);

static bool any_conforms(const struct protocol_list *list, struct protocol *other) {
    for (size_t i = 0; i < length_of(list); i++)
        if (conforms(adopted_at(list, i), other))
            return true;
    return false;
}

static bool conforms(struct protocol *protocol, struct protocol *other) {
    return protocol == other || strcmp(protocol->name, other->name) == 0 ||
           any_conforms(protocol->protocols, other);
}

// Superclasses are not asked (R75).
bool class_adopts(Class cls, struct protocol *protocol) {
    if (class_is_realized(cls)) {
        struct protocol_list *list;
        FOR_EACH_LIST (list, cls, PROTOCOL_LISTS)
            if (any_conforms(list, protocol))
                return true;
        return false;
    }
    for (const struct category_link *link = categories_waiting_for(cls); link; link = link->older)
        if (any_conforms(category_expanded(link->category)->protocols, protocol))
            return true;
    return any_conforms(class_ro(cls)->protocols, protocol);
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol) {
    if (!cls || !protocol)
        return NO;
    HOLD_RUNTIME_LOCK();
    class_require_known(cls);
    return class_adopts(cls, (struct protocol *)protocol);
}

BOOL class_addProtocol(Class cls, Protocol *object) {
    if (!cls || !object)
        return NO;
    HOLD_RUNTIME_LOCK();
    struct protocol *protocol = protocol_canonical((struct protocol *)object);
    class_require_known(cls);
    if (class_adopts(cls, protocol))
        return NO;
    class_attach(class_realize(cls), PROTOCOL_LISTS, protocol_list_append(NULL, protocol), NULL);
    return YES;
}

static void gather(const struct protocol_list *list, pointer_vector *result) {
    for (size_t i = 0; i < length_of(list); i++)
        VECTOR_PUSH(*result, adopted_at(list, i));
}

Protocol **class_copyProtocolList(Class cls, unsigned *count) {
    pointer_vector result = {0};
    if (cls) {
        HOLD_RUNTIME_LOCK();
        cls = class_realize(cls);
        struct protocol_list *list;
        FOR_EACH_LIST (list, cls, PROTOCOL_LISTS)
            gather(list, &result);
    }
    return pointer_vector_finish(&result, count);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count) {
    pointer_vector result = {0};
    HOLD_RUNTIME_LOCK();
    if (protocol)
        gather(((struct protocol *)protocol)->protocols, &result);
    return pointer_vector_finish(&result, count);
}

Protocol **objc_copyProtocolList(unsigned *count) {
    pointer_vector result = {0};
    HOLD_RUNTIME_LOCK();
    FOR_EACH_ENTRY (entry, &protocols)
        VECTOR_PUSH(result, entry->value);
    return pointer_vector_finish(&result, count);
}

Protocol *objc_getProtocol(const char *name) {
    if (!name)
        return nil;
    HOLD_RUNTIME_LOCK();
    struct protocol *protocol = protocol_named(name);
    char *mangled = protocol ? NULL : swift_mangle(name, 'P');
    if (mangled)
        protocol = protocol_named(mangled);
    free(mangled);
    return (Protocol *)protocol;
}

const char *protocol_getName(Protocol *protocol) {
    if (!protocol)
        return "nil";
    char *demangled = swift_demangle(name_of(protocol), 'P');
    const char *name = demangled ? (const char *)sel_registerName(demangled) : name_of(protocol);
    free(demangled);
    return name;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other) {
    HOLD_RUNTIME_LOCK();
    return protocol && other && conforms((struct protocol *)protocol, (struct protocol *)other);
}

BOOL protocol_isEqual(Protocol *protocol, Protocol *other) {
    return protocol == other || (protocol && other && !strcmp(name_of(protocol), name_of(other)));
}

struct requirement {
    const char *types, *extended_types; // Null if not found, and if not recorded.
};

// A protocol's lists stay as compiled, with names as text, since `extended_types` follows them.
static struct requirement find_method(struct protocol *protocol, SEL sel, int list_index) {
    const struct method_list *list = protocol->methods[list_index];
    for (uint32_t i = 0; list && i < list->header.count; i++) {
        struct objc_method method = method_list_entry(list, i);
        if (strcmp((const char *)method.name, (const char *)sel) != 0)
            continue;
        for (int earlier = 0; earlier < list_index; earlier++)
            i += protocol->methods[earlier] ? protocol->methods[earlier]->header.count : 0;
        const char **extended = PROTOCOL_FIELD(protocol, extended_types);
        return (struct requirement){method.types, extended ? extended[i] : NULL};
    }
    struct requirement found = {0};
    for (size_t i = 0; !found.types && i < length_of(protocol->protocols); i++)
        found = find_method(adopted_at(protocol->protocols, i), sel, list_index);
    return found;
}

static struct requirement requirement_of(Protocol *protocol, SEL sel, int list_index) {
    if (!protocol || !sel)
        return (struct requirement){0};
    HOLD_RUNTIME_LOCK();
    return find_method((struct protocol *)protocol, sel, list_index);
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL sel,
                                                             BOOL is_required, BOOL is_instance) {
    int list_index = protocol_list_index(is_required, is_instance);
    const char *types = requirement_of(protocol, sel, list_index).types;
    return (struct objc_method_description){types ? sel : NULL, (char *)types};
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL sel, BOOL is_required,
                                            BOOL is_instance) {
    return requirement_of(protocol, sel, protocol_list_index(is_required, is_instance))
        .extended_types;
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *object,
                                                                   BOOL is_required,
                                                                   BOOL is_instance,
                                                                   unsigned *out_count) {
    HOLD_RUNTIME_LOCK();
    const struct protocol *protocol = (struct protocol *)object;
    const struct method_list *list =
        protocol ? protocol->methods[protocol_list_index(is_required, is_instance)] : NULL;
    uint32_t count = list ? list->header.count : 0;
    if (out_count)
        *out_count = count;
    if (count == 0)
        return NULL;
    struct objc_method_description *result = allocate((count + 1) * sizeof *result);
    for (uint32_t i = 0; i < count; i++) {
        struct objc_method method = method_list_entry(list, i);
        result[i] = (struct objc_method_description){method.name, (char *)method.types};
    }
    selectors_register(&result->name, count, sizeof *result);
    return result;
}

static struct property_list *properties_of(const struct protocol *protocol, BOOL is_instance) {
    return is_instance ? protocol->instance_properties : PROTOCOL_FIELD(protocol, class_properties);
}

static objc_property_t find_property(struct protocol *protocol, const char *name,
                                     BOOL is_instance) {
    objc_property_t found = property_list_find(properties_of(protocol, is_instance), name);
    for (size_t i = 0; !found && i < length_of(protocol->protocols); i++)
        found = find_property(adopted_at(protocol->protocols, i), name, is_instance);
    return found;
}

// The ABI has no place for optional properties, so there are never any.
objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL is_required,
                                     BOOL is_instance) {
    if (!protocol || !name || !is_required)
        return NULL;
    HOLD_RUNTIME_LOCK();
    return find_property((struct protocol *)protocol, name, is_instance);
}

objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *count, BOOL is_required,
                                            BOOL is_instance) {
    pointer_vector result = {0};
    HOLD_RUNTIME_LOCK();
    if (protocol && is_required)
        property_list_gather(properties_of((struct protocol *)protocol, is_instance), &result);
    return pointer_vector_finish(&result, count);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count) {
    return protocol_copyPropertyList2(protocol, count, YES, YES);
}
