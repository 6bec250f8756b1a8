// What the parts of the Mach-O reader share.
#pragma once

#include "tool/object/view_reader.h"

#define MACHO_MAGIC_32 0xfeedfaceu
#define MACHO_MAGIC_64 0xfeedfacfu

enum cpu_type {
    CPU_X86 = 7,
    CPU_ARM = 12,
    CPU_X86_64 = 0x1000007,
    CPU_ARM64 = 0x100000c,
    CPU_ARM64_32 = 0x200000c,
};

// An object's addresses start at zero, which would read as null. The reader adds this to them all.
enum { OBJECT_BASE = 0x1000 };

// How the pointers of a segment are encoded, by dyld's numbers. Zero is a plain address.
enum pointer_format {
    POINTER_ARM64E = 1,
    POINTER_64 = 2,
    POINTER_32 = 3,
    POINTER_64_OFFSET = 6,
    POINTER_ARM64E_USERLAND = 9,
    POINTER_ARM64E_USERLAND24 = 12,
};

enum section_type {
    TYPE_ZEROFILL = 0x1,
    TYPE_NON_LAZY_POINTERS = 0x6,
    TYPE_LAZY_POINTERS = 0x7,
    TYPE_STUBS = 0x8,
    TYPE_INITIALIZER_POINTERS = 0x9,
    TYPE_GB_ZEROFILL = 0xc,
    TYPE_THREAD_ZEROFILL = 0x12,
    TYPE_INITIALIZER_OFFSETS = 0x16,
};

enum { RELOCATION_SIZE = 8 };

struct segment {
    struct region region;
    unsigned pointer_format;
    bool is_writable;
};

// What only Mach-O says of a section. These are in the order of the view's sections.
struct macho_section {
    enum section_type type;
    struct bytes relocations;
    uint32_t first_indirect_symbol, stub_size;
};

struct macho {
    struct view view; // First, so that macho_of() can get from the view to this.
    enum cpu_type cpu;
    bool is_flat; // Its imports name no library.
    VECTOR(struct segment) segments;
    VECTOR(struct macho_section) sections;
    uint64_t routine; // The function given to the linker with -init.

    struct bytes symbols, strings, indirect_symbols, exports;
    size_t symbol_count;
    size_t first_undefined, undefined_count; // The part of `symbols` that may be undefined.
    struct bytes rebases, binds, weak_binds, lazy_binds, chains;
    struct bytes external_relocations, local_relocations;
    struct bytes function_starts, data_in_code;
    VECTOR(struct pointer) imports; // By the ordinals that chained pointers hold.
};

static inline struct macho *macho_of(const struct view *view) {
    return (struct macho *)view;
}

const char *architecture_name(uint32_t cpu, uint32_t subtype);

// symbols.c
size_t macho_symbol_count(struct view *view);
struct view_symbol macho_symbol(struct view *view, size_t index);
uint64_t macho_symbol_address(struct view *view, size_t index);
view_symbols macho_imports(struct view *view);
view_symbols macho_external_definitions(struct view *view);
struct pointer macho_stub_target(struct view *view, uint64_t address);
struct pointer pointer_to_symbol(struct view_symbol symbol, uint64_t addend);
void read_indirect_pointers(struct macho *macho);

// exports.c
view_symbols macho_exports(struct view *view);
// What a bind to `symbol`, as the file spells it, leaves in a pointer.
struct pointer macho_bind_target(struct macho *macho, const char *symbol, int64_t library_ordinal,
                                 bool is_weak, uint64_t addend);

// binds.c
void read_bind_opcodes(struct macho *macho);
struct fixup_counts count_opcode_fixups(struct macho *macho);

// chains.c
void read_chained_imports(struct macho *macho);
const char *decode_chained_pointer(const struct view *view, const struct region *region,
                                   uint64_t word, struct pointer *pointer);
struct fixup_counts count_chained_fixups(struct macho *macho);
void count_chain(struct macho *macho, const struct segment *segment, uint64_t offset,
                 struct fixup_counts *counts);

// relocations.c
void read_external_relocations(struct macho *macho);
void read_object_relocations(struct macho *macho);
code_relocations macho_code_relocations(struct view *view);
address_vector unwound_functions(struct macho *macho); // Those in an object's __compact_unwind.

// functions.c
view_initializers macho_initializers(struct view *view);
address_vector macho_function_starts(struct view *view);
span_vector macho_data_in_code(struct view *view);

static inline const char *without_underscore(const char *name) {
    return name + (*name == '_');
}
