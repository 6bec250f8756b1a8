// libdw reads DWARF only from ELF, so a dSYM's sections are handed to it in an ELF file of our own.
#include "tool/analysis/evidence/debug_info.h"

#include "tool/container/files.h"
#include "tool/object/elf/elf.h"
#include "tool/object/macho/macho.h"
#include "tool/support/by_address.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <unistd.h>

static debug_infos open_file(const char *path, struct bytes file) {
    debug_infos infos = {0};
    slice_vector slices = {0};
    if (is_macho(file))
        slices = macho_slices(path, file);
    else if (is_elf(file))
        APPEND(slices, (struct slice){NULL, file});
    else if (is_zip(file))
        fail("%s: unpack it, and give the dSYM or its folder", path);
    else
        fail("%s: not a dSYM, or an ELF file with debug information", path);
    FOR_EACH (slice, slices) {
        struct debug_info *info = NEW(struct debug_info);
        *info = (struct debug_info){.path = path, .view = view_open(path, slice.bytes)};
        if (!view_section_named(info->view, is_elf(file) ? ".debug_info" : "debug_info"))
            fail("%s: has no debug information", path);
        APPEND(infos, info);
    }
    return infos;
}

static void find_in_folder(struct files *files, const char *path, unsigned depth,
                           debug_files *found) {
    enum { DEEPEST = 10 }; // MyApp.xcarchive/dSYMs/MyApp.app.dSYM/Contents/Resources/DWARF has 6.
    string_vector children = depth < DEEPEST ? folder_list(files, path) : (string_vector){0};
    bool holds_dwarf = same(path_name(path), "DWARF");
    FOR_EACH (child, children) {
        if (file_kind(files, child) == FILE_FOLDER)
            find_in_folder(files, child, depth + 1, found);
        else if (holds_dwarf && file_is_binary(files, child))
            APPEND(*found, open_file(child, file_read(files, child)));
    }
}

debug_files open_debug_files(const char *path) {
    debug_files found = {0};
    struct files *files = NEW(struct files);
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    path = arena_copy(path, length);
    if (file_kind(files, path) != FILE_FOLDER) {
        APPEND(found, open_file(path, file_read(files, path)));
        return found;
    }
    find_in_folder(files, path, 0, &found);
    if (!found.count)
        fail("%s: holds no dSYM", path);
    return found;
}

// Mach-O cuts a section's name to 16 characters.
static const char *elf_name(const struct view_section *section) {
    if (same(section->name, "debug_str_offs"))
        return ".debug_str_offsets";
    bool is_needed = is_one_of(section->name, "debug_info debug_abbrev debug_line debug_line_str "
                                              "debug_str debug_addr debug_ranges debug_rnglists");
    return is_needed ? format(".%s", section->name) : NULL;
}

struct elf_part {
    const char *name;
    struct bytes contents;
};

// The header, the section headers, the sections, and last the table of their names.
static struct bytes wrap_as_elf(const struct view *view) {
    enum { LONGEST_NAME = 24 };
    VECTOR(struct elf_part) sections = {0};
    struct table seen = {0};
    FOR_EACH_ITEM (section, view->sections) {
        const char *name = elf_name(section);
        if (!name || table_get(&seen, name))
            continue;
        *table_place(&seen, name) = &seen;
        APPEND(sections, (struct elf_part){name, view_slice(view, section->offset, section->size,
                                                            "debug information")});
    }
    size_t count = sections.count + 2, offset = sizeof(Elf64_Ehdr) + count * sizeof(Elf64_Shdr),
           names_at = offset;
    FOR_EACH (section, sections)
        names_at += section.contents.size;
    size_t size = names_at + count * LONGEST_NAME;
    uint8_t *file = arena_allocate(size, 1);
    *(Elf64_Ehdr *)file = (Elf64_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_version = EV_CURRENT,
        .e_shoff = sizeof(Elf64_Ehdr),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = count,
        .e_shstrndx = count - 1};
    Elf64_Shdr *headers = (Elf64_Shdr *)(file + sizeof(Elf64_Ehdr));
    FOR_EACH (section, sections) {
        size_t name = (section_at + 1) * LONGEST_NAME;
        headers[section_at + 1] = (Elf64_Shdr){.sh_name = name,
                                               .sh_type = SHT_PROGBITS,
                                               .sh_offset = offset,
                                               .sh_size = section.contents.size};
        memcpy(file + names_at + name, section.name, strlen(section.name) + 1);
        memcpy(file + offset, section.contents.data, section.contents.size);
        offset += section.contents.size;
    }
    headers[count - 1] =
        (Elf64_Shdr){.sh_type = SHT_STRTAB, .sh_offset = names_at, .sh_size = size - names_at};
    return (struct bytes){file, size};
}

// The code of one compilation unit. Not every compiler writes such a table itself.
struct unit_range {
    uint64_t start, end;
    Dwarf_Die unit;
};

struct dwarf_index {
    Elf *elf;
    Dwarf *dwarf;
    VECTOR(struct unit_range) ranges; // Sorted.
};

static void close_index(void *object) {
    struct dwarf_index *index = object;
    dwarf_end(index->dwarf);
    elf_end(index->elf);
}

static _Noreturn void fail_to_read(const struct debug_info *info) {
    fail("%s: damaged debug information: %s", info->path, dwarf_errmsg(-1));
}

static void add_ranges(struct debug_info *info, Dwarf_Die unit) {
    Dwarf_Addr base, start, end;
    ptrdiff_t offset = 0;
    while ((offset = dwarf_ranges(&unit, offset, &base, &start, &end)) > 0) {
        view_charge(info->view, sizeof(struct unit_range));
        if (start && start < end) // A linker leaves 0 for code that it dropped.
            APPEND(info->index->ranges, (struct unit_range){start, end, unit});
    }
    if (offset < 0)
        fail_to_read(info);
}

static void build_index(struct debug_info *info) {
    struct dwarf_index *index = info->index = NEW(struct dwarf_index);
    struct bytes file = info->view->file;
    if (info->view->format == FORMAT_MACHO)
        file = wrap_as_elf(info->view);
    else // libelf writes to a file that has compressed sections.
        file.data = memcpy(arena_allocate(file.size, 1), file.data, file.size);
    elf_version(EV_CURRENT);
    index->elf = elf_memory((char *)file.data, file.size);
    index->dwarf = index->elf ? dwarf_begin_elf(index->elf, DWARF_C_READ, NULL) : NULL;
    arena_adopt(index, close_index);
    if (!index->dwarf)
        fail_to_read(info);

    Dwarf_CU *unit = NULL;
    Dwarf_Die entry;
    uint8_t type;
    int status;
    while ((status = dwarf_get_units(index->dwarf, unit, &unit, NULL, &type, &entry, NULL)) == 0)
        if (type == DW_UT_compile || type == DW_UT_skeleton)
            add_ranges(info, entry);
    if (status < 0)
        fail_to_read(info);
    SORT_BY_ADDRESS(index->ranges);
}

static struct unit_range *range_at(const struct dwarf_index *index, uint64_t address) {
    size_t low = COUNT_UP_TO(index->ranges, address);
    return low && address < index->ranges.items[low - 1].end ? &index->ranges.items[low - 1] : NULL;
}

// Code scanning wants a path within the repository. That is the current folder if the build ran
// here, and otherwise most likely the folder in which the compiler ran.
static const char *relative_path(const char *path, Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    char here[4096];
    const char *compiled_in = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    const char *folders[] = {getcwd(here, sizeof here), compiled_in};
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        const char *rest = folders[index] ? after(path, folders[index]) : NULL;
        if (rest && *rest == '/') {
            path = rest + 1;
            break;
        }
    }
    while (after(path, "./"))
        path += 2;
    return format("%s", path);
}

struct source_line source_line_at(struct debug_info *info, uint64_t address) {
    if (!info->index)
        build_index(info);
    struct unit_range *range = range_at(info->index, address);
    if (!range)
        return (struct source_line){0};
    Dwarf_Line *row = dwarf_getsrc_die(&range->unit, address);
    const char *file = row ? dwarf_linesrc(row, NULL, NULL) : dwarf_diename(&range->unit);
    int line = 0;
    if (row && (dwarf_lineno(row, &line) != 0 || line < 0))
        line = 0;
    return (struct source_line){file ? relative_path(file, &range->unit) : NULL, line};
}
