#include "tool/object/elf/elf.h"

#include "tool/object/elf/reader.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

const char *elf_architecture(const char *path, struct bytes file) {
    if (file.size < sizeof(Elf64_Ehdr))
        fail("%s: truncated: the file ends in its ELF header", path);
    uint64_t machine = little_endian(file.data + offsetof(Elf64_Ehdr, e_machine), 2);
    bool is_usual = file.data[EI_CLASS] == ELFCLASS64 && file.data[EI_DATA] == ELFDATA2LSB;
    if (is_usual && (machine == EM_X86_64 || machine == EM_AARCH64))
        return machine == EM_X86_64 ? "x86_64" : "aarch64";
    return "other";
}

void elf_fail(const struct elf *elf) {
    view_fail(&elf->view, "a truncated or malformed ELF file (%s)", elf_errmsg(-1));
}

static void end_elf(void *file) {
    elf_end(file);
}

void read_elf(struct image *image, struct bytes file, enum detail detail) {
    // libelf reads structures in place, and an archive aligns its members to only two bytes.
    if ((uintptr_t)file.data % sizeof(Elf64_Addr))
        file.data = (const uint8_t *)arena_copy((const char *)file.data, file.size);
    struct elf elf = {.metadata = {.view = &elf.view, .detail = detail}};
    view_begin(&elf.view, image, file, sizeof(Elf64_Addr));
    image->format = FORMAT_ELF;
    image->traces = TRACES_COMPLETE;
    image->architecture = elf_architecture(image->path, file);
    if (same(image->architecture, "other"))
        view_fail(&elf.view, "an ELF file for neither x86-64 nor aarch64");

    elf_version(EV_CURRENT);
    elf.file = elf_memory((char *)file.data, file.size);
    struct resource *resource = arena_adopt(elf.file, end_elf);
    if (!elf.file || !gelf_getehdr(elf.file, &elf.header))
        elf_fail(&elf);
    if (elf.header.e_shoff) // libelf would take a file that ends early for one without sections.
        view_slice(&elf.view, elf.header.e_shoff, elf.header.e_shnum * sizeof(Elf64_Shdr),
                   "the section headers");
    if (elf.header.e_type == ET_REL)
        read_elf_object(&elf);
    else if (elf.header.e_type == ET_EXEC || elf.header.e_type == ET_DYN)
        read_elf_linked(&elf);
    else
        view_fail(&elf.view, "an ELF file that is no executable, library or object");

    if (image->has_objc)
        read_metadata(&elf.metadata);
    view_end(&elf.view);
    arena_release(resource);
}
