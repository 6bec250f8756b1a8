#include "tool/link/unit.h"

#include "tool/link/catalog.h"
#include "tool/object/ar.h"
#include "tool/support/text.h"

#include <libelf.h>
#include <string.h>

static bool mentions(struct bytes file, const char *text) {
    return memmem(file.data, file.size, text, strlen(text));
}

static struct file_summary summarize_elf(Elf *elf) {
    struct file_summary summary = {.kind = FILE_OTHER};
    const Elf64_Ehdr *header = elf64_getehdr(elf);
    size_t names;
    if (!header || elf_getshdrstrndx(elf, &names) != 0)
        return summary;
    if (header->e_type == ET_REL || header->e_type == ET_DYN)
        summary.kind = header->e_type == ET_REL ? FILE_OBJECT : FILE_SHARED;
    for (Elf_Scn *scn = NULL; (scn = elf_nextscn(elf, scn));) {
        const Elf64_Shdr *section = elf64_getshdr(scn);
        const char *name = section ? elf_strptr(elf, names, section->sh_name) : NULL;
        if (!name || !section->sh_size)
            continue;
        summary.is_start_object |= header->e_type == ET_REL && same(name, IMAGE_NOTE_SECTION);
        if (!after(name, "objc_"))
            continue;
        summary.has_categories |= is_one_of(name, "objc_catlist objc_catlist2");
        summary.has_nonlazy |= same(name, "objc_nlclslist");
        summary.has_objc |= summary.has_categories || same(name, "objc_classlist");
    }
    return summary;
}

struct file_summary summarize(struct bytes file) {
    if (is_archive(file.data, file.size))
        return (struct file_summary){.kind = FILE_ARCHIVE};
    // Bitcode keeps its symbols' names as plain text, those of clang's two lists among them.
    // The module flag "ThinLTO" is there only to turn that off.
    if (begins_with_bytes(file, "BC\xc0\xde"))
        return (struct file_summary){.kind = FILE_BITCODE,
                                     .is_for_full_lto = mentions(file, "ThinLTO"),
                                     .needs_arc_pass = mentions(file, "llvm.objc.clang.arc."),
                                     .has_objc = mentions(file, "OBJC_LABEL_CLASS_$") ||
                                                 mentions(file, "OBJC_LABEL_CATEGORY_$")};
    if (!begins_with_bytes(file, ELFMAG))
        return (struct file_summary){.kind = FILE_OTHER};
    Elf *elf = elf_memory((char *)file.data, file.size);
    struct file_summary summary = summarize_elf(elf);
    elf_end(elf);
    return summary;
}
