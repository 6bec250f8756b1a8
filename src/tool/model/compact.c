// The compact records that Quince's link step writes. docs/formats.md describes them.
#include "abi/compact.h"

#include "tool/model/metadata_reader.h"
#include "tool/support/text.h"

#define FIELD(address, type, name) ((address) + offsetof(struct type, name))

static const char what[] = "a compact record";

static uint64_t follow(struct view *view, uint64_t field) {
    int32_t offset = (int32_t)view_u32(view, field, what);
    return offset ? field + (uint64_t)offset : 0;
}

static const char *text_at(struct view *view, uint64_t field) {
    uint64_t address = follow(view, field);
    if (!address)
        view_fail(view, "malformed: %s lacks a name", what);
    return view_string(view, address, "a name");
}

// The entries of the list that a field leads to.
static struct span entries_at(struct view *view, uint64_t field, size_t entry_size) {
    uint64_t list = follow(view, field), count = list ? view_u32(view, list, what) : 0;
    view_charge(view, count * sizeof(struct method_def));
    return (struct span){list + sizeof(struct compact_list), count * entry_size};
}

static method_vector read_methods(struct view *view, uint64_t field, const char *origin) {
    struct span span = entries_at(view, field, sizeof(struct compact_method));
    size_t count = span.size / sizeof(struct compact_method);
    method_vector methods = {NEW_ARRAY(struct method_def, count), count, count};
    for (size_t index = 0; index < count; index++) {
        uint64_t entry = span.address + index * sizeof(struct compact_method);
        methods.items[index] =
            (struct method_def){text_at(view, FIELD(entry, compact_method, name)), origin,
                                follow(view, FIELD(entry, compact_method, imp)), NULL};
    }
    return methods;
}

static property_vector read_properties(struct view *view, uint64_t field) {
    property_vector properties = {0};
    struct span span = entries_at(view, field, sizeof(struct compact_property));
    for (uint64_t at = 0; at < span.size; at += sizeof(struct compact_property))
        APPEND(properties,
               (struct property_def){
                   text_at(view, FIELD(span.address + at, compact_property, name)),
                   text_at(view, FIELD(span.address + at, compact_property, attributes)),
               });
    return properties;
}

static protocol_vector read_protocols(struct metadata *metadata, uint64_t field) {
    protocol_vector protocols = {0};
    struct span span = entries_at(metadata->view, field, sizeof(struct compact_protocol_ref));
    for (uint64_t at = 0; at < span.size; at += sizeof(struct compact_protocol_ref)) {
        struct pointer pointer = {.address = follow(metadata->view, span.address + at)};
        APPEND(protocols, read_protocol(metadata, pointer, 0));
    }
    return protocols;
}

static struct members read_record(struct metadata *metadata, uint64_t record, const char *name) {
    struct view *view = metadata->view;
    return (struct members){
        .methods = {read_methods(view, FIELD(record, compact_category, instance_methods), name),
                    read_methods(view, FIELD(record, compact_category, class_methods), name)},
        .properties = {read_properties(view, FIELD(record, compact_category, instance_properties)),
                       read_properties(view, FIELD(record, compact_category, class_properties))},
        .protocols = read_protocols(metadata, FIELD(record, compact_category, protocols)),
    };
}

// Gives a host the lists that the runtime will make of its own and those of its folds.
static void read_folds(struct metadata *metadata, uint64_t field, const char *class_name,
                       const char *host, struct members *members) {
    struct view *view = metadata->view;
    uint64_t folds = follow(view, field);
    if (!folds)
        return;
    members_vector parts = {0};
    uint32_t count = view_u32(view, FIELD(folds, compact_folds, count), what);
    for (uint64_t index = 0; index < count; index++) {
        view_charge(view, sizeof(struct members));
        uint64_t record =
            follow(view, FIELD(folds, compact_folds, categories) + index * sizeof(compact_offset));
        const char *name = text_at(view, FIELD(record, compact_category, name));
        struct members *part = NEW(struct members);
        *part = read_record(metadata, record, name);
        APPEND(parts, part);
        APPEND(metadata->image->folds, (struct fold){class_name, name, host, metadata->image,
                                                     load_method(part) != NULL, NULL});
    }
    bool as_ld64 = view_u32(view, FIELD(folds, compact_folds, flags), what) & FOLDS_AS_LD64;
    merge_members(members, !*host, parts, as_ld64 ? MERGE_AS_LD64 : MERGE_AS_ATTACHED);
}

const char *compact_class_name(struct view *view, uint64_t ro) {
    return text_at(view, FIELD(ro, compact_ro, name));
}

void read_compact_class(struct metadata *metadata, struct class_def *class_def, uint64_t ro,
                        uint64_t meta_ro) {
    struct view *view = metadata->view;
    class_def->members = (struct members){
        .methods = {read_methods(view, FIELD(ro, compact_ro, methods), ORIGIN_CLASS),
                    read_methods(view, FIELD(meta_ro, compact_ro, methods), ORIGIN_CLASS)},
        .properties = {read_properties(view, FIELD(ro, compact_ro, properties)),
                       read_properties(view, FIELD(meta_ro, compact_ro, properties))},
        .protocols = read_protocols(metadata, FIELD(ro, compact_ro, protocols)),
    };
    read_folds(metadata, FIELD(ro, compact_ro, folds), class_def->name, ORIGIN_CLASS,
               &class_def->members);
}

void read_compact_category(struct metadata *metadata, struct category_def *category,
                           uint64_t record) {
    category->members = read_record(metadata, record, category->name);
    read_folds(metadata, FIELD(record, compact_category, folds), category->target.name,
               category->name, &category->members);
}
