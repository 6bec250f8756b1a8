// Protocols on the heap: those made at run time (R76), and copies of a bundle's. They never go.
#include "runtime/class/method_list.h"
#include "runtime/class/property.h"
#include "runtime/class/protocol.h"

struct protocol_list *protocol_list_append(struct protocol_list *list, struct protocol *protocol) {
    size_t count = list ? list->count : 0;
    list = reallocate(list, sizeof *list + (count + 1) * sizeof *list->entries);
    list->entries[count] = protocol;
    list->count = count + 1;
    return list;
}

static void append_method(struct method_list **place, const char *name, const char *types) {
    uint32_t count = *place ? (*place)->header.count : 0;
    struct method_list *list =
        reallocate(*place, sizeof *list + (count + 1) * sizeof *list->entries);
    list->header = (struct list_header){sizeof *list->entries, count + 1};
    list->entries[count] =
        (struct objc_method){sel_registerName(name), duplicate_string(types ? types : ""), NULL};
    *place = list;
}

static struct protocol *create_protocol(const char *name) {
    struct protocol *protocol = allocate(sizeof *protocol);
    *protocol = (struct protocol){.isa = &protocol_class,
                                  .name = duplicate_string(name),
                                  .size = sizeof *protocol,
                                  .flags = PROTOCOL_IS_UNREGISTERED};
    return protocol;
}

struct protocol *protocol_register_copy(struct protocol *original) {
    struct protocol *copy = protocol_named(original->name);
    if (copy)
        return copy;
    copy = create_protocol(original->name);
    protocol_register(copy);
    for (size_t i = 0; original->protocols && i < original->protocols->count; i++)
        copy->protocols = protocol_list_append(
            copy->protocols, protocol_register_copy(original->protocols->entries[i]));
    const char **extended = PROTOCOL_FIELD(original, extended_types);
    pointer_vector extended_copies = {0};
    for (size_t kind = 0; kind < LENGTH_OF(original->methods); kind++) {
        const struct method_list *list = original->methods[kind];
        for (uint32_t i = 0; list && i < list->header.count; i++) {
            struct objc_method method = method_list_entry(list, i);
            append_method(&copy->methods[kind], (const char *)method.name, method.types);
            if (extended)
                VECTOR_PUSH(extended_copies, duplicate_string(*extended++));
        }
    }
    copy->extended_types = (const char **)extended_copies.items;
    copy->instance_properties = property_list_copy(original->instance_properties);
    copy->class_properties = property_list_copy(PROTOCOL_FIELD(original, class_properties));
    return copy;
}

Protocol *objc_allocateProtocol(const char *name) {
    HOLD_RUNTIME_LOCK();
    return !name || protocol_named(name) ? nil : (Protocol *)create_protocol(name);
}

static bool is_unregistered(const struct protocol *protocol) {
    return protocol->flags & PROTOCOL_IS_UNREGISTERED;
}

void objc_registerProtocol(Protocol *object) {
    struct protocol *protocol = (struct protocol *)object;
    if (!protocol)
        return;
    HOLD_RUNTIME_LOCK();
    if (!is_unregistered(protocol))
        log_line("objc_registerProtocol: protocol '%s' was already registered!", protocol->name);
    else if (protocol_named(protocol->name)) // Another took the name meanwhile, and keeps it.
        protocol->flags &= ~PROTOCOL_IS_UNREGISTERED;
    else
        protocol_register(protocol);
}

void protocol_addProtocol(Protocol *object, Protocol *added_object) {
    struct protocol *protocol = (struct protocol *)object, *added = (struct protocol *)added_object;
    if (!protocol || !added)
        return;
    HOLD_RUNTIME_LOCK();
    if (!is_unregistered(protocol))
        log_line("protocol_addProtocol: modified protocol '%s' is not under construction!",
                 protocol->name);
    else if (is_unregistered(added))
        log_line("protocol_addProtocol: added protocol '%s' is still under construction!",
                 added->name);
    else
        protocol->protocols = protocol_list_append(protocol->protocols, added);
}

static bool may_change(const struct protocol *protocol, const char *caller) {
    if (!is_unregistered(protocol))
        log_line("%s: protocol '%s' is not under construction!", caller, protocol->name);
    return is_unregistered(protocol);
}

void protocol_addMethodDescription(Protocol *object, SEL name, const char *types, BOOL is_required,
                                   BOOL is_instance) {
    struct protocol *protocol = (struct protocol *)object;
    HOLD_RUNTIME_LOCK();
    if (protocol && name && may_change(protocol, __func__))
        append_method(&protocol->methods[protocol_list_index(is_required, is_instance)],
                      (const char *)name, types);
}

void protocol_addProperty(Protocol *object, const char *name,
                          const objc_property_attribute_t *attributes, unsigned count,
                          BOOL is_required, BOOL is_instance) {
    struct protocol *protocol = (struct protocol *)object;
    HOLD_RUNTIME_LOCK();
    if (!protocol || !name || !may_change(protocol, __func__) || !is_required)
        return;
    struct property_list **list =
        is_instance ? &protocol->instance_properties : &protocol->class_properties;
    *list = property_list_append(*list, name, property_attributes_join(attributes, count));
}
