// Takes the ELF reader's place in a build without libelf.
#include "tool/object/elf/elf.h"

#include "tool/support/message.h"

const char *elf_architecture(const char *path, struct bytes file) {
    (void)file;
    fail("%s: an ELF file, and this quince was built with QUINCE_ELF off", path);
}

void read_elf(struct image *image, struct bytes file, enum detail detail) {
    (void)detail;
    elf_architecture(image->path, file);
}
