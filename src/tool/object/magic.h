// What kind of file this is, by its first bytes.
#pragma once

#include "tool/object/ar.h"
#include "tool/object/elf/elf.h"
#include "tool/object/macho/macho.h"

enum { MAGIC_SIZE = 8 }; // Enough of a file for these.

static inline bool has_bitcode_magic(struct bytes file) {
    return file.size >= 4 && (memcmp(file.data, "BC\xc0\xde", 4) == 0 ||
                              memcmp(file.data, "\xde\xc0\x17\x0b", 4) == 0);
}

static inline bool is_binary(struct bytes file) {
    return is_macho(file) || is_elf(file) || is_archive(file.data, file.size) ||
           has_bitcode_magic(file);
}
