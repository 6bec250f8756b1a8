#include "tool/loader/system.h"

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

// A library's stub has .tbd in place of .dylib, and a framework's has it added.
static const char *stub_path(const char *sysroot, const char *name) {
    const char *leaf = after(name, "@rpath/");
    const char *path = leaf ? format("/usr/lib/swift/%s", leaf) : name;
    size_t length = strlen(path) - (ends_with(path, ".dylib") ? strlen(".dylib") : 0);
    return format("%s%.*s.tbd", sysroot, (int)length, path);
}

static const struct text_stub *find_stub(struct stub_shelf *shelf, struct loader *loader,
                                         const char *name) {
    struct text_stub *stub = table_get(&shelf->by_name, name);
    if (!stub) {
        const char *path = loader->sysroot ? stub_path(loader->sysroot, name) : NULL;
        bool exists = path && file_kind(&loader->files, path) == FILE_REGULAR;
        stub = exists ? read_stub_file(shelf, loader, path) : NEW(struct text_stub);
        *table_place(&shelf->by_name, name) = stub;
    }
    return stub->install_name ? stub : NULL;
}

struct system_libraries *gather_system_libraries(struct stub_shelf *shelf, struct loader *loader,
                                                 string_vector names) {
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
        const struct text_stub *stub = find_stub(shelf, loader, name);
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
