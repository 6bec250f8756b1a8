// What the parts of the Mach-O reader share.
#pragma once

#include "tool/object/view.h"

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

struct segment {
    struct region region;
    bool is_writable;
};

struct section {
    struct region region;
    struct bytes relocations;
};

struct macho {
    struct view view; // First, so that a callback can get from the view to this.
    enum cpu_type cpu;
    uint64_t base; // The address of the header.
    VECTOR(struct segment) segments;
    VECTOR(struct section) sections; // Of an object: those that may hold metadata.
    struct bytes symbols, strings, binds, chains, exports, external_relocations;
    VECTOR(struct pointer) imports; // By the ordinals that chained pointers hold.
};

struct macho_symbol {
    const char *name; // Without the underscore.
    uint64_t address;
    bool is_defined, is_undefined, is_external, is_weak_reference;
    int library_ordinal;
};

// Reads a table from its start, and fails at its end.
struct cursor {
    struct view *view;
    struct bytes table;
    uint64_t at;
    const char *what;
};
uint64_t cursor_number(struct cursor *cursor, unsigned size);
uint64_t cursor_uleb(struct cursor *cursor);
int64_t cursor_sleb(struct cursor *cursor);
const char *cursor_string(struct cursor *cursor);

const char *architecture_name(uint32_t cpu, uint32_t subtype);
struct macho_symbol macho_symbol(struct macho *macho, size_t index);
uint64_t macho_symbol_address(struct view *view, size_t index);
const char *macho_symbol_name(struct view *view, size_t index);

// What a bind to `symbol`, as the file spells it, leaves in a pointer.
struct pointer macho_import(struct macho *macho, const char *symbol, int64_t library_ordinal,
                            bool is_weak, uint64_t addend);

void read_bind_opcodes(struct macho *macho);
void read_chained_fixups(struct macho *macho);
void read_external_relocations(struct macho *macho);
void read_object_relocations(struct macho *macho);
struct pointer decode_chained_pointer(struct view *view, const struct region *region,
                                      uint64_t word);

static inline uint64_t bits(uint64_t word, unsigned first, unsigned count) {
    return word >> first & ((1ull << count) - 1);
}
