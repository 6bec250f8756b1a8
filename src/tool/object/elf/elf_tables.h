// An open ELF file in the format's own terms, for code that edits one. `view` came from open_elf().
#pragma once

#include "tool/object/elf/elf.h"

#include <elf.h>

enum { SECTION_TYPE_CREL = 0x40000014 }; // LLVM's compact relocations.

struct elf_symbol_table {
    struct bytes entries, strings, large_indexes;
    size_t count;
    uint32_t section; // Zero for the table that the dynamic section names.
};

struct elf_file {
    struct view view; // First, so that elf_of() can get from the view to this.
    Elf64_Ehdr header;
    Elf64_Shdr *sections; // Their names are in the view's sections, at the same indexes.
    size_t section_count, section_names;
    struct elf_symbol_table symbols; // .symtab, which may be empty.

    // Of a linked file.
    VECTOR(Elf64_Phdr) segments;
    struct bytes dynamic;
    struct elf_symbol_table dynamic_symbols; // Filled at its first use.
};

static inline struct elf_file *elf_of(const struct view *view) {
    return (struct elf_file *)view;
}

// Empty for a section that takes no room in the file. The bytes may have any alignment.
struct bytes elf_section_bytes(const struct elf_file *elf, size_t index);

struct elf_symbol {
    Elf64_Sym entry;
    const char *name;
    uint32_t section; // Zero if it is undefined, absolute or common.
};
struct elf_symbol elf_symbol_at(struct elf_file *elf, const struct elf_symbol_table *table,
                                size_t index);

// A copy of the entries of an object's section of relocations, in their order, with CREL decoded.
typedef VECTOR(Elf64_Rela) elf_relocations;
bool holds_relocations(const Elf64_Shdr *section);
elf_relocations elf_relocations_in(struct elf_file *elf, size_t index);
