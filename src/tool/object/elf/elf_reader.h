// What the parts of the ELF reader share.
#pragma once

#include "tool/object/elf/elf_tables.h"
#include "tool/object/view_reader.h"

// The types of relocation that both processors have.
enum relocation_meaning { MEANS_OTHER, MEANS_POINTER, MEANS_OFFSET, MEANS_SLOT, MEANS_REBASE };
enum relocation_meaning meaning_of(const struct elf_file *elf, uint64_t info);

// symbols.c
size_t elf_symbol_count(struct view *view);
struct view_symbol elf_symbol(struct view *view, size_t index);
uint64_t elf_symbol_address(struct view *view, size_t index);
view_symbols elf_imports(struct view *view);
view_symbols elf_exports(struct view *view);
span_vector elf_data_in_code(struct view *view);
struct pointer relocation_target(struct elf_file *elf, const Elf64_Rela *relocation);

// linked.c
void open_linked_elf(struct elf_file *elf);
const struct elf_symbol_table *dynamic_symbols(struct elf_file *elf);

// object.c
void open_elf_object(struct elf_file *elf);
