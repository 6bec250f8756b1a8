// The layouts are those of abi/metadata.h, counted here in words because a file's pointers may be
// four bytes wide.
#include "tool/model/metadata_reader.h"

#include "abi/compact.h"
#include "abi/metadata.h"
#include "tool/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { CLASS_ISA, CLASS_SUPERCLASS, CLASS_DATA = 4 };
enum { RO_NAME = 1, RO_METHODS, RO_PROTOCOLS, RO_PROPERTIES = 6 }; // After the 32-bit fields.
enum {
    CATEGORY_NAME,
    CATEGORY_CLASS,
    CATEGORY_METHODS, // Instance, then class.
    CATEGORY_PROTOCOLS = 4,
    CATEGORY_PROPERTIES, // Instance, then class.
};
enum { PROTOCOL_NAME = 1, PROTOCOL_PARENTS, PROTOCOL_PROPERTIES = 7, PROTOCOL_SIZE };
enum { METHOD_NAME, METHOD_IMPLEMENTATION = 2, METHOD_WORDS };
enum { PROPERTY_NAME, PROPERTY_ATTRIBUTES, PROPERTY_WORDS };

static uint64_t field(const struct view *view, uint64_t structure, unsigned index) {
    return structure + (uint64_t)index * view->pointer_size;
}

static uint64_t follow(struct view *view, uint64_t structure, unsigned index, const char *what) {
    return view_local(view, field(view, structure, index), what);
}

static const char *text_field(struct view *view, uint64_t structure, unsigned index,
                              const char *what) {
    uint64_t address = follow(view, structure, index, what);
    if (!address)
        view_fail(view, "malformed: %s is missing at 0x%" PRIx64, what, structure);
    return view_string(view, address, what);
}

// Checks that a list with a header is all there, and returns its count.
static uint32_t list_count(struct view *view, uint64_t list, uint32_t entry_size,
                           size_t least_entry_size, const char *what) {
    uint32_t count = view_u32(view, list + offsetof(struct list_header, count), what);
    if (count && entry_size < least_entry_size)
        view_fail(view, "malformed: %s at 0x%" PRIx64 " has %u-byte entries", what, list,
                  entry_size);
    view_bytes(view, list, sizeof(struct list_header) + (uint64_t)count * entry_size, what);
    view_charge(view, (uint64_t)count * sizeof(struct method_def));
    return count;
}

static struct method_def read_relative_method(struct view *view, uint64_t entry) {
    uint64_t reference = view_relative(view, entry, "a method");
    return (struct method_def){
        .name = text_field(view, reference, 0, "a selector"),
        .implementation =
            view_relative(view, entry + offsetof(struct relative_method, imp), "a method"),
    };
}

static struct method_def read_pointer_method(struct view *view, uint64_t entry) {
    return (struct method_def){
        .name = text_field(view, entry, METHOD_NAME, "a selector"),
        .implementation =
            view_pointer(view, field(view, entry, METHOD_IMPLEMENTATION), "a method").address,
    };
}

static method_vector read_methods(struct view *view, uint64_t structure, unsigned index) {
    const char *what = "a method list";
    uint64_t list = follow(view, structure, index, what);
    if (!list)
        return (method_vector){0};
    uint32_t header = view_u32(view, list, what), size = header & ~METHOD_LIST_FLAG_MASK;
    bool is_relative = header & METHOD_LIST_IS_RELATIVE;
    size_t least = is_relative ? sizeof(struct relative_method) : field(view, 0, METHOD_WORDS);
    uint32_t count = list_count(view, list, size, least, what);
    method_vector methods = {NEW_ARRAY(struct method_def, count), count, count};
    uint64_t entry = list + sizeof(struct list_header);
    for (uint32_t at = 0; at < count; at++, entry += size)
        methods.items[at] =
            is_relative ? read_relative_method(view, entry) : read_pointer_method(view, entry);
    return methods;
}

static property_vector read_properties(struct view *view, uint64_t structure, unsigned index) {
    const char *what = "a property list";
    uint64_t list = follow(view, structure, index, what);
    if (!list)
        return (property_vector){0};
    uint32_t size = view_u32(view, list, what);
    uint32_t count = list_count(view, list, size, field(view, 0, PROPERTY_WORDS), what);
    property_vector properties = {NEW_ARRAY(struct property_def, count), count, count};
    uint64_t entry = list + sizeof(struct list_header);
    for (uint32_t at = 0; at < count; at++, entry += size)
        properties.items[at] = (struct property_def){
            text_field(view, entry, PROPERTY_NAME, "a property's name"),
            text_field(view, entry, PROPERTY_ATTRIBUTES, "a property's attributes"),
        };
    return properties;
}

static protocol_vector read_protocols(struct metadata *metadata, uint64_t structure, unsigned index,
                                      unsigned depth);

struct protocol_def *read_protocol(struct metadata *metadata, struct pointer pointer,
                                   unsigned depth) {
    struct view *view = metadata->view;
    uint64_t address = pointer.address;
    struct protocol_def *protocol = table_get_number(&metadata->protocols, address);
    if (protocol && !pointer.symbol) {
        if (!protocol->name)
            view_fail(view, "malformed: the protocol at 0x%" PRIx64 " adopts itself", address);
        return protocol;
    }
    protocol = NEW(struct protocol_def);
    if (pointer.symbol) {
        const char *dollar = strstr(pointer.symbol, "$_");
        protocol->name = dollar ? dollar + 2 : pointer.symbol;
        return protocol;
    }
    if (depth > MAX_NESTING)
        view_fail(view, "protocols are nested more than %d deep", MAX_NESTING);
    *table_place_number(&metadata->protocols, address) = protocol;
    protocol->parents = read_protocols(metadata, address, PROTOCOL_PARENTS, depth + 1);
    protocol->name = text_field(view, address, PROTOCOL_NAME, "a protocol's name");
    protocol->properties[SIDE_INSTANCE] = read_properties(view, address, PROTOCOL_PROPERTIES);

    // After the size and the flags come extended types, a demangled name and class properties.
    uint64_t size_field = field(view, address, PROTOCOL_SIZE), tail = size_field + 8;
    if (view_u32(view, size_field, "a protocol") >= field(view, tail, 3) - address)
        protocol->properties[SIDE_CLASS] = read_properties(view, tail, 2);
    APPEND(metadata->image->protocols, protocol);
    return protocol;
}

static protocol_vector read_protocols(struct metadata *metadata, uint64_t structure, unsigned index,
                                      unsigned depth) {
    struct view *view = metadata->view;
    const char *what = "a protocol list";
    protocol_vector protocols = {0};
    uint64_t list = follow(view, structure, index, what);
    uint64_t count = list ? view_word(view, list, what) : 0;
    for (uint64_t at = 1; at <= count; at++) {
        view_charge(view, sizeof(struct protocol_def));
        struct pointer pointer = view_pointer(view, list + at * view->pointer_size, what);
        APPEND(protocols, read_protocol(metadata, pointer, depth));
    }
    return protocols;
}

// Turns the symbol of a Swift class or stub, such as $s3App4UserCN, into the name that the
// Objective-C runtime knows, _TtC3App4User. Any other shape is left as it is.
static const char *swift_class_name(const char *symbol) {
    const char *start = symbol + strlen("$s"), *at = start;
    for (int part = 0; part < 2; part++) {
        char *name;
        unsigned long length = isdigit((unsigned char)*at) ? strtoul(at, &name, 10) : 0;
        if (!length || length > strlen(name))
            return symbol;
        at = name + length;
    }
    bool is_class = same(at, "CN") || same(at, "CMs") || same(at, "CMt") || same(at, "CMf");
    return is_class ? format("_TtC%.*s", (int)(at - start), start) : symbol;
}

static const char *class_name_of_symbol(const char *symbol) {
    const char *name = after(symbol, "OBJC_CLASS_$_");
    if (name && *name)
        return name;
    return after(symbol, "$s") ? swift_class_name(symbol) : NULL;
}

// A stub holds no name: Swift works that out when it makes the class.
static const char *stub_name(struct metadata *metadata, uint64_t address) {
    struct view *view = metadata->view;
    for (size_t index = 0; !metadata->has_stub_names && index < view_symbol_count(view); index++) {
        const char *symbol = view_symbol(view, index).name, *name = class_name_of_symbol(symbol);
        if (!name)
            continue;
        void **place = table_place_number(&metadata->stub_names, view_symbol_address(view, index));
        if (!*place || after(symbol, "OBJC_"))
            *place = (void *)name;
    }
    metadata->has_stub_names = true;
    const char *name = table_get_number(&metadata->stub_names, address);
    return name ? name : format("<Swift stub at 0x%" PRIx64 ">", address);
}

static bool is_stub(struct view *view, uint64_t address) {
    uint64_t isa = view_word(view, address, "a class");
    if (isa < 1 || isa > STUB_CLASS_MAX_ISA)
        return false;
    // In an object a small stored word can also be the addend of a relocation.
    struct pointer pointer = view->kind == IMAGE_OBJECT ? view_pointer(view, address, "a class")
                                                        : (struct pointer){.address = isa};
    return pointer.address == isa && !pointer.symbol;
}

// The address from which the pointer fields of a class's ro are counted.
static uint64_t ro_fields(struct view *view, uint64_t class_address) {
    uint64_t data = follow(view, class_address, CLASS_DATA, "a class");
    uint64_t ro = data & ~(uint64_t)(view->pointer_size - 1);
    if (!ro)
        view_fail(view, "malformed: the class at 0x%" PRIx64 " has no data", class_address);
    return ro + (view->pointer_size == 8 ? 16 : 12);
}

// The compact record that a tagged field leads to, or 0 if the field is not tagged.
static uint64_t compact_record(struct metadata *metadata, uint64_t structure, unsigned index) {
    uint64_t word =
        metadata->may_be_compact ? follow(metadata->view, structure, index, "a record") : 0;
    return word & COMPACT_TAG ? word & ~(uint64_t)CLASS_DATA_BITS : 0;
}

static void read_class_members(struct metadata *metadata, struct class_def *class_def,
                               uint64_t address) {
    struct view *view = metadata->view;
    uint64_t metaclass = class_def->metaclass = follow(view, address, CLASS_ISA, "a metaclass");
    uint64_t record = compact_record(metadata, address, CLASS_DATA);
    uint64_t meta_record = compact_record(metadata, metaclass, CLASS_DATA);
    if (!record != !meta_record)
        view_fail(view, "malformed: only one of %s and its metaclass is compact", class_def->name);
    if (record) {
        read_compact_class(metadata, class_def, record, meta_record);
        return;
    }
    uint64_t ro[SIDE_COUNT] = {ro_fields(view, address), ro_fields(view, metaclass)};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        class_def->members.methods[side] = read_methods(view, ro[side], RO_METHODS);
        class_def->members.lists[side] = follow(view, ro[side], RO_METHODS, "a class");
        class_def->members.properties[side] = read_properties(view, ro[side], RO_PROPERTIES);
    }
    class_def->members.lists[SIDE_COUNT] = follow(view, ro[SIDE_INSTANCE], RO_PROTOCOLS, "a class");
    class_def->members.protocols = read_protocols(metadata, ro[SIDE_INSTANCE], RO_PROTOCOLS, 0);
}

static struct class_ref read_class_ref(struct metadata *metadata, struct pointer pointer,
                                       unsigned depth);

static struct class_def *read_class(struct metadata *metadata, uint64_t address, unsigned depth) {
    struct view *view = metadata->view;
    void **place = table_place_number(&metadata->classes, address);
    struct class_def *class_def = *place;
    if (class_def) {
        if (!class_def->file)
            view_fail(view, "malformed: the class %s is its own superclass", class_def->name);
        return class_def;
    }
    if (depth > MAX_NESTING)
        view_fail(view, "classes are nested more than %d deep", MAX_NESTING);
    *place = class_def = NEW(struct class_def);
    class_def->address = address;
    uint64_t record = compact_record(metadata, address, CLASS_DATA);
    class_def->name = record
                          ? compact_class_name(view, record)
                          : text_field(view, ro_fields(view, address), RO_NAME, "a class's name");
    class_def->is_swift = follow(view, address, CLASS_DATA, "a class") &
                          (CLASS_IS_SWIFT_LEGACY | CLASS_IS_SWIFT_STABLE);
    struct pointer superclass =
        view_pointer(view, field(view, address, CLASS_SUPERCLASS), "a class");
    class_def->superclass = read_class_ref(metadata, superclass, depth + 1);
    class_def->file = metadata->image;
    if (metadata->detail == DETAIL_FULL)
        read_class_members(metadata, class_def, address);
    return class_def;
}

static struct class_ref read_class_ref(struct metadata *metadata, struct pointer pointer,
                                       unsigned depth) {
    if (pointer.symbol) {
        const char *name = class_name_of_symbol(pointer.symbol);
        name = name ? name : pointer.symbol;
        return (struct class_ref){.name = name,
                                  .library = pointer.library,
                                  .is_weak = pointer.is_weak,
                                  .is_swift = after(name, "_Tt") || after(name, "$s")};
    }
    if (!pointer.address)
        return (struct class_ref){0};
    if (is_stub(metadata->view, pointer.address))
        return (struct class_ref){.name = stub_name(metadata, pointer.address), .is_swift = true};
    struct class_def *local = read_class(metadata, pointer.address, depth);
    return (struct class_ref){.name = local->name, .local = local, .is_swift = local->is_swift};
}

static void read_category_members(struct metadata *metadata, struct category_def *category,
                                  uint64_t address) {
    struct view *view = metadata->view;
    uint64_t record = compact_record(metadata, address, CATEGORY_METHODS);
    if (record) {
        read_compact_category(metadata, category, record);
        return;
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        category->members.methods[side] = read_methods(view, address, CATEGORY_METHODS + side);
        category->members.lists[side] =
            follow(view, address, CATEGORY_METHODS + side, "a category");
        if (side == SIDE_INSTANCE || metadata->has_class_properties)
            category->members.properties[side] =
                read_properties(view, address, CATEGORY_PROPERTIES + side);
    }
    category->members.lists[SIDE_COUNT] = follow(view, address, CATEGORY_PROTOCOLS, "a category");
    category->members.protocols = read_protocols(metadata, address, CATEGORY_PROTOCOLS, 0);
}

static struct category_def *read_category(struct metadata *metadata, uint64_t address) {
    struct view *view = metadata->view;
    void **place = table_place_number(&metadata->categories, address);
    if (*place)
        return *place;
    struct category_def *category = *place = NEW(struct category_def);
    category->address = address;
    uint64_t name = follow(view, address, CATEGORY_NAME, "a category");
    category->name = name ? view_string(view, name, "a category's name") : "";
    if (!*category->name)
        category->name = "<unnamed>";
    category->file = metadata->image;
    struct pointer target = view_pointer(view, field(view, address, CATEGORY_CLASS), "a category");
    category->target = read_class_ref(metadata, target, 0);
    if (!category->target.name) // A static link leaves null for a weak class that it did not find.
        category->target = (struct class_ref){.name = "<missing weak class>", .is_weak = true};
    if (metadata->detail == DETAIL_FULL)
        read_category_members(metadata, category, address);
    return category;
}

static void read_entry(struct metadata *metadata, enum list_kind kind, uint64_t address) {
    struct image *image = metadata->image;
    bool is_outline = metadata->detail == DETAIL_OUTLINE;
    if (kind == LIST_CLASSES) {
        APPEND(image->classes, read_class(metadata, address, 0));
    } else if (kind == LIST_NONLAZY_CLASSES) {
        struct class_def *class_def = read_class(metadata, address, 0);
        if (is_outline && !class_def->is_nonlazy)
            read_class_members(metadata, class_def, address);
        class_def->is_nonlazy = true;
        APPEND(image->nonlazy_classes, class_def);
    } else if (kind == LIST_NONLAZY_CATEGORIES) {
        struct category_def *category = read_category(metadata, address);
        if (is_outline && !category->is_nonlazy)
            read_category_members(metadata, category, address);
        category->is_nonlazy = true;
        APPEND(image->nonlazy_categories, category);
    } else if (kind != LIST_PROTOCOLS) {
        APPEND(image->categories, read_category(metadata, address));
    } else if (!is_outline) {
        read_protocol(metadata, (struct pointer){.address = address}, 0);
    }
}

static size_t entry_count(struct metadata *metadata, enum list_kind kind, const char *what) {
    struct view *view = metadata->view;
    size_t count = 0;
    FOR_EACH (span, metadata->lists[kind]) {
        if (span.size)
            view_bytes(view, span.address, span.size, what);
        view_charge(view, span.size);
        count += span.size / view->pointer_size;
    }
    return count;
}

void read_metadata(struct metadata *metadata) {
    struct view *view = metadata->view;
    FOR_EACH (span, metadata->lists[LIST_IMAGE_INFO])
        if (span.size >= sizeof(struct image_info))
            metadata->has_class_properties =
                view_u32(view, span.address + offsetof(struct image_info, flags), "image info") &
                IMAGE_HAS_CATEGORY_CLASS_PROPERTIES;

    const char *what = "an Objective-C section";
    table_reset(&metadata->classes, entry_count(metadata, LIST_CLASSES, what));
    table_reset(&metadata->categories, entry_count(metadata, LIST_CATEGORIES, what));
    for (enum list_kind kind = 0; kind < LIST_IMAGE_INFO; kind++) {
        FOR_EACH (span, metadata->lists[kind]) {
            for (uint64_t at = 0; at < span.size; at += view->pointer_size) {
                view_charge(view, sizeof(struct method_def));
                struct pointer entry = view_pointer(view, span.address + at, what);
                if (entry.symbol && kind != LIST_PROTOCOLS)
                    view_fail(view, "malformed: %s lists the undefined symbol %s", what,
                              entry.symbol);
                if (!entry.address && !entry.symbol && !at && view->kind == IMAGE_OBJECT)
                    view_fail(view, "%s has no relocation that can be read", what);
                if (entry.address) // Linkers and sanitizers leave null entries as padding.
                    read_entry(metadata, kind, entry.address);
            }
        }
    }
}
