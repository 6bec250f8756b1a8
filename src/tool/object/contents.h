// A view's tables of contents. Each is read at its first use, and kept.
#pragma once

#include "tool/object/view.h"

// Null if there is none.
const struct view_section *view_section_at(struct view *view, uint64_t address);
const struct view_section *view_section_named(const struct view *view, const char *name);

struct view_symbol {
    const char *name;    // Empty for one that only a debugger or a linker wants.
    uint64_t address;    // 0 unless it is defined in a section that is loaded.
    const char *library; // Of an undefined symbol, as in `struct pointer`.
    bool is_undefined, is_external, is_weak;
};
typedef VECTOR(struct view_symbol) view_symbols;

// The full table, or what stripping left of it. The address alone costs much less than the rest.
size_t view_symbol_count(struct view *view);
struct view_symbol view_symbol(struct view *view, size_t index);
uint64_t view_symbol_address(struct view *view, size_t index);
// The name of what starts exactly there, an external one for choice. Null if it has none.
const char *view_name_at(struct view *view, uint64_t address);

// What it leaves for other files to define. This reads no fixup, and no other symbol's name.
view_symbols view_imports(struct view *view);
bool view_imports_symbol(struct view *view, const char *name);
// What it defines for other files.
view_symbols view_exports(struct view *view);
const struct view_symbol *view_exported_symbol(struct view *view, const char *name); // Or null.
uint64_t view_export(struct view *view, const char *name); // 0 if there is none.

// Where the Mach-O stub that starts there jumps to, by the indirect symbols. Null for any other
// address. No table describes a PLT entry or an objc_msgSend$ stub: decode it, and read its slots.
struct pointer view_stub_target(struct view *view, uint64_t address);

enum code_relocation_kind {
    RELOCATION_OTHER,
    RELOCATION_BRANCH,
    RELOCATION_PAGE,        // arm64: adrp.
    RELOCATION_PAGE_OFFSET, // arm64: the add, load or store that completes an adrp.
    RELOCATION_RELATIVE,    // x86-64: an operand relative to rip. arm64: adr, or a literal's load.
    RELOCATION_ABSOLUTE,
};

// On x86-64 the target is right if the field ends its instruction. If an immediate of N bytes
// follows the field, the operand is N bytes further on.
struct code_relocation {
    uint64_t address; // Of the field.
    enum code_relocation_kind kind;
    uint32_t type;         // The format's own number.
    bool is_through_got;   // The operand is a slot that will hold the target.
    struct pointer target; // An address has the addend in it already.
    int64_t addend;
};
typedef VECTOR(struct code_relocation) code_relocations;

// Those of an object's code, sorted by address. A linked file has none.
code_relocations view_relocations(struct view *view);
// The first whose field starts within the span, or null.
const struct code_relocation *view_relocation_in(struct view *view, struct span span);

enum { PRIORITY_DEFAULT = 65536 }; // After every priority that source can give.

struct view_initializer {
    struct pointer function;
    uint64_t slot;     // ELF: the address of its entry in the list.
    unsigned priority; // In an ELF object. The linker puts lower ones first.
    bool is_preinit;   // ELF: it runs before those of every image.
    bool is_routine;   // DT_INIT or LC_ROUTINES: the one function that the linker was told of.
};
typedef VECTOR(struct view_initializer) view_initializers;

// With the compiler's own. In running order, but that an object's priorities are not applied yet.
view_initializers view_list_initializers(struct view *view);

typedef VECTOR(uint64_t) address_vector;
typedef VECTOR(struct span) span_vector;

// Sorted, and each once. From the linker's list, else from unwind tables and symbols.
address_vector view_function_starts(struct view *view);
// Jump tables and other data among instructions, sorted.
span_vector view_data_in_code(struct view *view);

// The pointers that the loader adjusts or binds. An object has none yet.
struct fixup_counts {
    size_t rebases, binds;
};
struct fixup_counts view_count_fixups(struct view *view);
