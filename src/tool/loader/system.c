#include "tool/loader/system.h"

#include "tool/object/contents.h"
#include "tool/support/text.h"

// Returns the library that the file stands for.
static struct text_stub *read_stub_file(struct stub_shelf *shelf, struct loader *loader,
                                        const char *path) {
    text_stub_vector stubs = read_text_stubs(path, file_read(&loader->files, path));
    FOR_EACH_ITEM (stub, stubs)
        if (!table_get(&shelf->by_name, stub->install_name))
            *table_place(&shelf->by_name, stub->install_name) = stub;
    return stubs.items;
}

void shelve_stubs(struct stub_shelf *shelf, struct loader *loader, const char *path) {
    APPEND(shelf->given, read_stub_file(shelf, loader, path)->install_name);
}

static struct text_stub *stub_of_symbols(const struct source *library, const char *name) {
    struct text_stub *stub = NEW(struct text_stub);
    if (!library)
        return stub;
    stub->install_name = name;
    view_symbols exports = view_exports(library->view);
    FOR_EACH (symbol, exports)
        if (after(symbol.name, "OBJC_CLASS_$_"))
            APPEND(stub->classes, after(symbol.name, "OBJC_CLASS_$_"));
    FOR_EACH (dependency, library->view->dependencies)
        if (dependency.kind == DEPENDENCY_REEXPORT)
            APPEND(stub->reexports, dependency.name);
    return stub;
}

// The stub of libobjc.A.dylib is libobjc.A.tbd or libobjc.tbd, and that of UIKit is UIKit.tbd.
static struct text_stub *stub_in_sysroot(struct stub_shelf *shelf, struct loader *loader,
                                         const char *architecture, const char *name) {
    const char *leaf = after(name, "@rpath/");
    const char *path =
        format("%s%s%s", loader->sysroot, leaf ? "/usr/lib/swift/" : "", leaf ? leaf : name);
    for (size_t length = strlen(path); path + length > path_name(path); length--) {
        if (path[length] && path[length] != '.')
            continue;
        const char *candidate = format("%.*s.tbd", (int)length, path);
        if (file_kind(&loader->files, candidate) == FILE_REGULAR)
            return read_stub_file(shelf, loader, candidate);
    }
    bool exists = file_kind(&loader->files, path) == FILE_REGULAR;
    return stub_of_symbols(exists ? open_library(loader, path, FORMAT_MACHO, architecture) : NULL,
                           name);
}

// Stubs that lie at the top of the sysroot are known by their install names alone.
static void list_sysroot(struct stub_shelf *shelf, struct loader *loader) {
    shelf->has_listed_sysroot = true;
    string_vector entries = folder_list(&loader->files, loader->sysroot);
    FOR_EACH (entry, entries)
        if (is_named_as_stub(entry) && *path_name(entry) != '.')
            read_stub_file(shelf, loader, entry);
}

static const struct text_stub *find_stub(struct stub_shelf *shelf, struct loader *loader,
                                         const char *architecture, const char *name) {
    if (loader->sysroot && !shelf->has_listed_sysroot)
        list_sysroot(shelf, loader);
    struct text_stub *stub = table_get(&shelf->by_name, name);
    if (!stub && loader->sysroot) {
        stub = stub_in_sysroot(shelf, loader, architecture, name);
        *table_place(&shelf->by_name, name) = stub;
    }
    return stub && stub->install_name ? stub : NULL;
}

struct system_libraries *gather_system_libraries(struct stub_shelf *shelf, struct loader *loader,
                                                 const char *architecture, string_vector names) {
    struct system_libraries *libraries = NEW(struct system_libraries);
    size_t linked_count = names.count;
    FOR_EACH (name, shelf->given)
        APPEND(names, name);
    struct table seen = {0};
    FOR_EACH (name, names) {
        void **place = table_place(&seen, name);
        if (*place)
            continue;
        *place = libraries;
        const struct text_stub *stub = find_stub(shelf, loader, architecture, name);
        if (!stub && name_at < linked_count)
            APPEND(libraries->unseen, name);
        if (!stub)
            continue;
        libraries->stub_count++;
        FOR_EACH (class_name, stub->classes)
            if (!table_get(&libraries->classes, class_name))
                *table_place(&libraries->classes, class_name) = (void *)stub->install_name;
        FOR_EACH (reexport, stub->reexports)
            APPEND(names, reexport);
    }
    return libraries;
}
