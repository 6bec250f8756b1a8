#include "tool/link/records.h"

#include "abi/compact.h"
#include "abi/metadata.h"

#include <string.h>

// One record with its lists. Nothing is retired until all of it has been translated.
struct translation {
    struct object *object;
    size_t first_byte, first_relocation;
    struct {
        struct place start;
        uint64_t size;
    } sources[8];
    size_t source_count;
    bool failed;
};

// A compact entry is the compiler's with each pointer narrowed to an offset. Pointers come first.
struct list_shape {
    size_t pointers, entry_size;
    bool count_is_a_word; // Otherwise the list begins with a list_header.
};

static const struct list_shape method_shape = {3, sizeof(struct objc_method), false};
static const struct list_shape ivar_shape = {3, sizeof(struct objc_ivar), false};
static const struct list_shape property_shape = {2, sizeof(struct objc_property), false};
static const struct list_shape protocol_shape = {1, sizeof(struct protocol *), true};

static struct place end_of_records(struct object *object) {
    if (!object->compact_section) {
        Elf64_Shdr header = {.sh_type = SHT_PROGBITS,
                             .sh_flags = SHF_ALLOC,
                             .sh_addralign = COMPACT_RECORD_ALIGNMENT};
        object->compact_section = add_section(object, "objc_compact", header);
    }
    struct place end = {object, object->compact_section, 0};
    return advanced(end, section_at(end)->data.count);
}

static struct place append(struct object *object, const void *data, size_t size) {
    struct place start = end_of_records(object);
    append_bytes(&section_at(start)->data, data, size);
    return start;
}

static struct place append_record(struct object *object, const void *data, size_t size) {
    align_buffer(&section_at(end_of_records(object))->data, COMPACT_RECORD_ALIGNMENT);
    return append(object, data, size);
}

static struct translation begin_translation(struct object *object) {
    struct place end = end_of_records(object);
    return (struct translation){object, end.offset, section_at(end)->relocations.count,
                                .failed = false};
}

static struct place end_translation(const struct translation *translation, struct place record) {
    if (translation->failed) {
        section_at(record)->data.count = translation->first_byte;
        section_at(record)->relocations.count = translation->first_relocation;
        return (struct place){0};
    }
    for (size_t i = 0; i < translation->source_count; i++)
        retire(translation->sources[i].start, translation->sources[i].size);
    return record;
}

static void note_source(struct translation *translation, struct place start, uint64_t size) {
    translation->sources[translation->source_count].start = start;
    translation->sources[translation->source_count++].size = size;
}

static bool is_null(struct place field) {
    return !relocation_at(field) && memcmp(bytes_at(field, 8), &(uint64_t){0}, 8) == 0;
}

// An offset is fixed at link time, so its target must be one that the loader cannot replace.
static void narrow_pointer(struct translation *translation, struct place from, struct place to) {
    struct object *object = translation->object;
    const Elf64_Rela *found = relocation_at(from);
    if (!found) {
        translation->failed |= !is_null(from);
        return;
    }
    Elf64_Rela pointer = *found;
    struct elf_symbol symbol = *symbol_of(object, &pointer);
    bool is_pointer = ELF64_R_TYPE(pointer.r_info) == relocation_type(object, POINTER_RELOCATION);
    bool is_hidden = is_local(&symbol) || ELF64_ST_VISIBILITY(symbol.entry.st_other) == STV_HIDDEN;
    if (is_pointer && symbol.section && is_hidden)
        add_relocation(to, OFFSET_RELOCATION, ELF64_R_SYM(pointer.r_info), pointer.r_addend);
    else if (is_pointer && symbol.section && ELF64_ST_BIND(symbol.entry.st_info) == STB_GLOBAL)
        set_offset_field(to, target_of(object, &pointer)); // An ivar's offset variable.
    else
        translation->failed = true;
}

static bool read_count(struct place list, const struct list_shape *shape, uint32_t *count) {
    struct list_header header;
    if (!bytes_at(list, sizeof header))
        return false;
    memcpy(&header, bytes_at(list, sizeof header), sizeof header);
    if (shape->count_is_a_word) {
        *count = header.entry_size_and_flags;
        return header.count == 0;
    }
    *count = header.count;
    return header.entry_size_and_flags == shape->entry_size;
}

static void translate_list(struct translation *translation, struct place from, struct place to,
                           const struct list_shape *shape) {
    if (is_null(from))
        return;
    struct place list = follow_pointer(from);
    struct compact_list compact = {0};
    bool understood = read_count(list, shape, &compact.count);
    uint64_t size = sizeof(struct list_header) + compact.count * shape->entry_size;
    if (!understood || !bytes_at(list, size)) {
        translation->failed = true;
        return;
    }
    struct object *object = translation->object;
    set_offset_field(to, append(object, &compact, sizeof compact));
    size_t plain_size = shape->entry_size - shape->pointers * sizeof(void *);
    struct place field = advanced(list, sizeof(struct list_header));
    for (uint32_t entry = 0; entry < compact.count; entry++) {
        for (size_t i = 0; i < shape->pointers; i++, field.offset += sizeof(void *))
            narrow_pointer(translation, field, append(object, NULL, sizeof(compact_offset)));
        append(object, bytes_at(field, plain_size), plain_size);
        field.offset += plain_size;
    }
    // clang ends a protocol list with a null pointer that the count leaves out.
    if (shape->count_is_a_word && bytes_at(field, sizeof(void *)) && is_null(field))
        size += sizeof(void *);
    note_source(translation, list, size);
}

// A field of the same name in the compiler's structure and in the compact record.
#define RO_FIELD(field)                             \
    advanced(ro, offsetof(struct class_ro, field)), \
        advanced(record, offsetof(struct compact_ro, field))
#define CATEGORY_FIELD(field)                             \
    advanced(category, offsetof(struct category, field)), \
        advanced(record, offsetof(struct compact_category, field))

struct place compact_class_ro(struct place ro) {
    struct class_ro source;
    // Swift marks its classes in the pointer's low bits.
    if (!bytes_at(ro, sizeof source) || ro.offset & CLASS_DATA_BITS)
        return (struct place){0};
    memcpy(&source, bytes_at(ro, sizeof source), sizeof source);
    if (source.flags & RO_HAS_SWIFT_INITIALIZER)
        return (struct place){0};

    struct translation translation = begin_translation(ro.object);
    struct compact_ro compact = {.flags = source.flags,
                                 .instance_start = source.instance_start,
                                 .instance_size = source.instance_size};
    struct place record = append_record(ro.object, &compact, sizeof compact);
    narrow_pointer(&translation, RO_FIELD(ivar_layout));
    narrow_pointer(&translation, RO_FIELD(name));
    narrow_pointer(&translation, RO_FIELD(weak_ivar_layout));
    translate_list(&translation, RO_FIELD(methods), &method_shape);
    translate_list(&translation, RO_FIELD(protocols), &protocol_shape);
    translate_list(&translation, RO_FIELD(ivars), &ivar_shape);
    translate_list(&translation, RO_FIELD(properties), &property_shape);
    note_source(&translation, ro, sizeof source);
    return end_translation(&translation, record);
}

struct place compact_category(struct place category, bool is_nonlazy) {
    if (!bytes_at(category, sizeof(struct category)))
        return (struct place){0};
    struct translation translation = begin_translation(category.object);
    struct compact_category compact = {.flags = is_nonlazy ? CATEGORY_WAS_NONLAZY : 0};
    struct place record = append_record(category.object, &compact, sizeof compact);
    narrow_pointer(&translation, CATEGORY_FIELD(name));
    translate_list(&translation, CATEGORY_FIELD(instance_methods), &method_shape);
    translate_list(&translation, CATEGORY_FIELD(class_methods), &method_shape);
    translate_list(&translation, CATEGORY_FIELD(protocols), &protocol_shape);
    translate_list(&translation, CATEGORY_FIELD(instance_properties), &property_shape);
    translate_list(&translation, CATEGORY_FIELD(class_properties), &property_shape);
    return end_translation(&translation, record);
}

static uint32_t add_hidden_symbol(struct object *object, const char *name, uint32_t section) {
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = STV_HIDDEN};
    return add_symbol(object, name, entry, section);
}

// The symbol in `user` for the start of the records of `owner`.
static uint32_t import_records(struct object *user, struct object *owner) {
    if (!owner->anchor) {
        owner->anchor = format("quince_records.%zu", owner->number);
        add_hidden_symbol(owner, owner->anchor, owner->compact_section);
    }
    if (owner->last_importer != user) {
        owner->last_importer = user;
        owner->last_import = add_hidden_symbol(user, owner->anchor, 0);
    }
    return owner->last_import;
}

void set_offset_field(struct place field, struct place target) {
    uint32_t symbol = target.object == field.object ? section_symbol(field.object, target.section)
                                                    : import_records(field.object, target.object);
    add_relocation(field, OFFSET_RELOCATION, symbol, (int64_t)target.offset);
}

struct place write_folds(struct object *object, uint32_t flags, const struct place *records,
                         size_t count) {
    struct compact_folds folds = {flags, count};
    struct place start = append(object, &folds, sizeof folds);
    for (size_t i = 0; i < count; i++)
        set_offset_field(append(object, NULL, sizeof(compact_offset)), records[i]);
    return start;
}

void clear_pointer(struct place field) {
    Elf64_Rela *relocation = relocation_at(field);
    if (relocation)
        relocation->r_info = 0;
    memset(bytes_at(field, sizeof(void *)), 0, sizeof(void *));
}

void point_at_record(struct place field, struct place record) {
    clear_pointer(field);
    add_relocation(field, POINTER_RELOCATION, section_symbol(record.object, record.section),
                   (int64_t)record.offset + COMPACT_TAG);
}

void retire(struct place start, uint64_t size) {
    APPEND(section_at(start)->retired,
           (struct retired_range){start.offset, start.offset + size, false});
}
