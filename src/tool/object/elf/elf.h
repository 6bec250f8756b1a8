// The ELF reader. Nothing outside this folder uses libelf, and absent.c stands in for the rest of
// it in a build without libelf.
#pragma once

#include "tool/object/view.h"

#include <string.h>

static inline bool is_elf(struct bytes file) {
    return file.size >= 4 && memcmp(file.data, "\177ELF", 4) == 0;
}

// "other" for a file that open_elf() would refuse for its processor.
const char *elf_architecture(const char *path, struct bytes file);

struct view *open_elf(const char *path, struct bytes file);

// Whether the segment that holds an address of a linked file is loaded writable.
bool elf_is_mapped_writable(const struct view *view, uint64_t address);
