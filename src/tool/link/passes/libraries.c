#include "tool/link/link.h"
#include "tool/support/text.h"

#include <libelf.h>
#include <stdlib.h>

struct library {
    const char *path;
    arguments needed, folders; // Folders are its own run paths, then those of its users.
};

struct search {
    VECTOR(struct library) libraries;
    struct table seen; // Real paths.
    arguments classes;
};

static void add_run_paths(arguments *folders, const char *list, const char *owner) {
    string_vector paths = split_search_path(list, ":");
    FOR_EACH (path, paths)
        APPEND(*folders, with_origin(path, path_folder(owner)));
}

static void read_dynamic(struct library *library, Elf *elf, size_t names, const Elf_Data *data) {
    for (size_t i = 0; i < data->d_size / sizeof(Elf64_Dyn); i++) {
        const Elf64_Dyn *entry = (const Elf64_Dyn *)data->d_buf + i;
        if (entry->d_tag != DT_NEEDED && entry->d_tag != DT_RPATH && entry->d_tag != DT_RUNPATH)
            continue;
        const char *text = elf_strptr(elf, names, entry->d_un.d_val);
        if (text && entry->d_tag == DT_NEEDED)
            APPEND(library->needed, text);
        else if (text)
            add_run_paths(&library->folders, text, library->path);
    }
}

static void read_imports(arguments *classes, Elf *elf, size_t names, const Elf_Data *data) {
    for (size_t i = 0; i < data->d_size / sizeof(Elf64_Sym); i++) {
        const Elf64_Sym *symbol = (const Elf64_Sym *)data->d_buf + i;
        const char *name = elf_strptr(elf, names, symbol->st_name);
        if (name && symbol->st_shndx == SHN_UNDEF && after(name, CLASS_SYMBOL_PREFIX))
            APPEND(*classes, name);
    }
}

static void add_library(struct search *search, const char *path, const arguments *inherited) {
    const char *real_path = realpath(path, NULL);
    void **seen = real_path ? table_place(&search->seen, real_path) : NULL;
    if (!seen || *seen)
        return;
    *seen = search;
    struct bytes file = map_file(path);
    struct file_summary summary = summarize(file);
    if (summary.kind != FILE_SHARED)
        return;
    struct library library = {.path = path};
    Elf *elf = elf_memory((char *)file.data, file.size);
    for (Elf_Scn *scn = NULL; (scn = elf_nextscn(elf, scn));) {
        const Elf64_Shdr *table = elf64_getshdr(scn);
        const Elf_Data *data = table ? elf_getdata(scn, NULL) : NULL;
        if (data && table->sh_type == SHT_DYNAMIC)
            read_dynamic(&library, elf, table->sh_link, data);
        else if (data && table->sh_type == SHT_DYNSYM && summary.has_categories)
            read_imports(&search->classes, elf, table->sh_link, data);
    }
    append_arguments(&library.folders, inherited);
    APPEND(search->libraries, library);
}

void read_libraries(struct link *link) {
    const struct link_line *line = &link->line;
    arguments folders = {0};
    FOR_EACH (list, line->run_paths)
        add_run_paths(&folders, list, line->output);
    append_arguments(&folders, &line->folders);
    struct search search = {0};
    FOR_EACH_ITEM (input, line->inputs)
        if (input->summary.kind == FILE_SHARED)
            add_library(&search, input->path, &folders);
    // Which copy the loader will take is not known yet, so each one counts.
    FOR_EACH (library, search.libraries) {
        FOR_EACH (name, library.needed) {
            if (strchr(name, '/'))
                add_library(&search, with_origin(name, path_folder(library.path)),
                            &library.folders);
            else
                FOR_EACH (folder, library.folders)
                    add_library(&search, format("%s/%s", folder, name), &library.folders);
        }
    }
    FOR_EACH (name, search.classes)
        *table_place(&link->extended_classes, name) = link;
}
