// What the parts of the ELF reader share.
#pragma once

#include "tool/model/metadata.h"

#include <gelf.h>

struct elf {
    struct view view; // First, so that a callback can get from the view to this.
    Elf *file;
    GElf_Ehdr header;
    struct metadata metadata;
};

_Noreturn void elf_fail(const struct elf *elf); // With libelf's reason.

// Whether a relocation of this type stores a symbol's address in a pointer.
static inline bool is_absolute(const struct elf *elf, uint64_t type) {
    return type == (elf->header.e_machine == EM_X86_64 ? R_X86_64_64 : R_AARCH64_ABS64);
}

void read_elf_object(struct elf *elf);
void read_elf_linked(struct elf *elf);
