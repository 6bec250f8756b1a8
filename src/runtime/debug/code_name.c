// The loader knows only exported names, and no method has one. So a name comes from the symbol
// table in the file, and for a stripped file from the method lists of the realized classes.
#include "runtime/debug/code_name.h"

#include "runtime/class/class.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <quince/diagnose.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unwind.h>

struct file {
    const char *bytes;
    size_t size;
};

struct code_place code_place(const void *address) {
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return (struct code_place){0};
    const struct link_map *map = found.dlfo_link_map;
    bool is_in_program = !*map->l_name;
    return (struct code_place){map, is_in_program ? program_invocation_name : map->l_name,
                               (uintptr_t)address - map->l_addr, is_in_program};
}

// Empty if it cannot be read.
static struct file map_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return (struct file){0};
    struct stat status;
    void *bytes = MAP_FAILED;
    if (fstat(descriptor, &status) == 0)
        bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    return bytes == MAP_FAILED ? (struct file){0} : (struct file){bytes, status.st_size};
}

// Null unless all of it is in the file, and aligned as asked.
static const void *part_of(struct file file, size_t offset, size_t size, size_t alignment) {
    bool fits = offset <= file.size && size <= file.size - offset;
    return fits && offset % alignment == 0 ? file.bytes + offset : NULL;
}

static bool name_from_table(struct file file, const Elf64_Shdr *table, const Elf64_Shdr *strings,
                            size_t address, char *name, size_t size) {
    const Elf64_Sym *symbols = part_of(file, table->sh_offset, table->sh_size, _Alignof(Elf64_Sym));
    const char *text = part_of(file, strings->sh_offset, strings->sh_size, 1);
    if (!symbols || !text || strings->sh_size == 0 || text[strings->sh_size - 1])
        return false;
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        const Elf64_Sym *symbol = &symbols[i];
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
            address - symbol->st_value < symbol->st_size && symbol->st_name < strings->sh_size) {
            snprintf(name, size, "%s", text + symbol->st_name);
            return true;
        }
    }
    return false;
}

static bool name_from_file(struct file file, size_t address, char *name, size_t size) {
    const Elf64_Ehdr *header = part_of(file, 0, sizeof *header, 1);
    if (!header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    const Elf64_Shdr *sections =
        part_of(file, header->e_shoff, header->e_shnum * sizeof *sections, _Alignof(Elf64_Shdr));
    for (size_t i = 0; sections && i < header->e_shnum; i++) {
        const Elf64_Shdr *table = &sections[i];
        bool has_symbols = table->sh_type == SHT_SYMTAB || table->sh_type == SHT_DYNSYM;
        if (has_symbols && table->sh_link < header->e_shnum &&
            name_from_table(file, table, &sections[table->sh_link], address, name, size))
            return true;
    }
    return false;
}

static bool name_from_symbols(const void *address, char *name, size_t size) {
    struct code_place place = code_place(address);
    if (!place.image)
        return false;
    struct file file = map_file(place.is_in_program ? "/proc/self/exe" : place.path);
    if (!file.bytes)
        return false;
    bool is_found = name_from_file(file, place.offset, name, size);
    munmap((void *)file.bytes, file.size);
    return is_found;
}

static Method method_with(Class cls, const void *function) {
    struct method_list *list;
    FOR_EACH_LIST (list, cls, METHOD_LISTS)
        for (uint32_t i = 0; i < list->header.count; i++)
            if ((const void *)list->entries[i].imp == function)
                return &list->entries[i];
    return NULL;
}

static bool name_from_methods(const void *address, char *name, size_t size) {
    // The unwinder takes its argument for a return address, and steps back from it.
    const void *function = _Unwind_FindEnclosingFunction((char *)address + 1);
    if (!function || !runtime_try_lock())
        return false;
    Method method = NULL;
    FOR_EACH_REALIZED (cls) {
        if ((method = method_with(cls, function))) {
            snprintf(name, size, "%c[%s %s]", class_is_meta(cls) ? '+' : '-', class_name(cls),
                     (const char *)method->name);
            break;
        }
    }
    runtime_unlock();
    return method != NULL;
}

bool quince_getCodeName(const void *address, char *name, size_t size) {
    int saved_errno = errno;
    if (size > 0)
        name[0] = 0;
    bool is_found =
        name_from_symbols(address, name, size) || name_from_methods(address, name, size);
    errno = saved_errno;
    return is_found;
}
