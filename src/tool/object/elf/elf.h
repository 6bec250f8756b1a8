// The ELF reader. Nothing outside this folder uses libelf, and absent.c stands in for the rest of
// it in a build without libelf.
#pragma once

#include "tool/model/image.h"

const char *elf_architecture(const char *path, struct bytes file);

// Fills in an image whose path is set.
void read_elf(struct image *image, struct bytes file, enum detail detail);
