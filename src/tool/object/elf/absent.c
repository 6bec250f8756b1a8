// Takes the ELF reader's place in a build without libelf.
#include "tool/object/elf/elf.h"

#include "tool/support/message.h"

const char *elf_architecture(const char *path, struct bytes file) {
    (void)file;
    fail("%s: an ELF file, and this quince was built with QUINCE_ELF off", path);
}

struct view *open_elf(const char *path, struct bytes file) {
    elf_architecture(path, file);
    return NULL;
}

bool elf_is_mapped_writable(const struct view *view, uint64_t address) {
    (void)address;
    return elf_architecture(view->path, view->file) != NULL;
}
