// A relocatable ELF object, in a form that can be edited and written out again.
#pragma once

#include "tool/link/buffer.h"
#include "tool/object/elf/elf_tables.h"

// Bytes of a section that the link step has replaced, and that go unless something still uses them.
struct retired_range {
    uint64_t start, end;
    bool still_used;
};

struct section {
    Elf64_Shdr header;
    const char *name;
    buffer data;
    elf_relocations relocations; // One whose r_info is zero has been deleted.
    size_t sorted_count;         // Those that were read. Added ones follow in any order.
    uint32_t relocation_section;
    uint32_t symbol; // Its section symbol, or zero.
    VECTOR(struct retired_range) retired;
    bool dropped;
};

struct object {
    Elf64_Ehdr header;
    VECTOR(struct section) sections;
    VECTOR(struct elf_symbol) symbols; // Added ones are at the end, whatever their binding.
    uint32_t symbol_table, section_names;
    size_t number;   // Its place in link order. Unlike an address, it is the same each run.
    const char *tag; // Makes the names of added symbols differ from those of other objects.
    size_t relocations_read;
    bool changed;

    bool has_long_categories;     // They have the field for class properties.
    uint32_t compact_section;     // Where compact records go, or zero.
    const char *anchor;           // The symbol by which other objects reach that section, or null.
    struct object *last_importer; // The last object that used `anchor`,
    uint32_t last_import;         // and its index for the symbol.
};

// An address before linking. `object` is null for none.
struct place {
    struct object *object;
    uint32_t section;
    uint64_t offset;
};

enum relocation_kind { POINTER_RELOCATION, OFFSET_RELOCATION };

// A place that other objects can refer to. Only `place` has to be filled in.
struct shared_place {
    struct place place;
    uint32_t symbol; // In its own object.
    struct object *last_user;
    uint32_t last_symbol;
};

// Edits go to the view's own bytes, so those must be writable. Fails if the file is damaged.
struct object *edit_object(struct view *view);
struct object *new_object(uint16_t machine);
// The bytes are on the heap. An object can be written only once.
struct bytes write_object(struct object *object);

static inline struct section *section_at(struct place place) {
    return &place.object->sections.items[place.section];
}

static inline struct place advanced(struct place place, uint64_t distance) {
    place.offset += distance;
    return place;
}

int compare_places(const struct place *a, const struct place *b);

// Null unless `size` bytes lie there.
uint8_t *bytes_at(struct place place, uint64_t size);
// Null unless a terminated string lies there.
const char *text_at(struct place place);
// The relocation that the object was read with at this place, or null.
Elf64_Rela *relocation_at(struct place place);
uint32_t relocation_type(const struct object *object, enum relocation_kind kind);
static inline struct elf_symbol *symbol_of(const struct object *object,
                                           const Elf64_Rela *relocation) {
    return &object->symbols.items[ELF64_R_SYM(relocation->r_info)];
}

// Where a relocation points, if that is in the same object.
struct place target_of(struct object *object, const Elf64_Rela *relocation);
struct place follow_pointer(struct place field);
bool is_local(const struct elf_symbol *symbol);

uint32_t add_section(struct object *object, const char *name, Elf64_Shdr header);
void rename_section(struct object *object, uint32_t index, const char *name);
uint32_t add_symbol(struct object *object, const char *name, Elf64_Sym entry, uint32_t section);
uint32_t section_symbol(struct object *object, uint32_t section);
// The symbol by which a relocation in `user` reaches the place.
uint32_t symbol_for(struct object *user, struct shared_place *shared);
void add_relocation(struct place at, enum relocation_kind kind, uint32_t symbol, int64_t addend);
// The first section of that name, or zero.
uint32_t find_section(const struct object *object, const char *name);
