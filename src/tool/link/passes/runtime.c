// Adds to the line what every image needs: the start object, the runtime and the frameworks.
#include "tool/link/link.h"
#include "tool/loader/frameworks.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <unistd.h>

static const char *runtime_path(const struct link *link, const char *name) {
    return format("%s/%s", link->settings.runtime_folder, name);
}

static const char *runtime_file(const struct link *link, const char *name) {
    const char *path = runtime_path(link, name);
    const char *variant = path_name(link->settings.runtime_folder);
    if (access(path, R_OK) != 0)
        fail("cannot find %s; the runtime is not installed for '%s'%s", path, variant,
             same(variant, "aarch64") ? "; build Quince with CMAKE_FLAGS=-DQUINCE_AARCH64=ON" : "");
    return path;
}

const char *why_foundation_is_absent(const struct link *link) {
    struct bytes file = map_file(runtime_path(link, "libfoundation-quince.absent"));
    return file.data ? strtok(arena_copy((const char *)file.data, file.size), "\n") : NULL;
}

static void add_library(struct link *link, const char *path, bool only_if_used) {
    arguments words = {0};
    ADD_ARGUMENTS(&words, "--push-state", "-Bdynamic",
                  only_if_used ? "--as-needed" : "--no-as-needed", path, "--pop-state");
    APPEND(link->line.inputs, words_input(words));
}

static bool refers_to(const struct link *link, const char *mark) {
    FOR_EACH_UNIT(unit, link->line) {
        symbol_list symbols =
            unit->is_loaded || unit->summary.has_lists ? external_symbols(unit) : (symbol_list){0};
        FOR_EACH_ITEM (symbol, symbols)
            if (symbol->entry.st_shndx == SHN_UNDEF && strstr(symbol->name, mark))
                return true;
    }
    return false;
}

static void add_frameworks(struct link *link) {
    for (size_t i = 0; i < framework_count; i++) {
        const char *name = format("lib%s.so", frameworks[i].library);
        bool is_named = contains(link->line.frameworks, frameworks[i].library);
        bool exists = access(runtime_path(link, name), R_OK) == 0;
        if (is_named && !exists && why_foundation_is_absent(link))
            fail("%s", why_foundation_is_absent(link));
        if (is_named || (exists && (!frameworks[i].mark || refers_to(link, frameworks[i].mark))))
            add_library(link, runtime_file(link, name), !is_named);
    }
    add_library(link, "-lm", true); // A Mac's C library includes it.
}

static bool is_the_users(const struct input *input) {
    return (input->path && !input->is_toolchain) || is_option(&input->option, "start-lib");
}

// The start object goes ahead of the user's files. The runtime and Foundation go behind them, as a
// Mac's system libraries do, so a library with a blocks runtime of its own keeps it.
void add_runtime(struct link *link) {
    struct link_line *line = &link->line;
    if (line->is_static)
        fail("cannot link with -static: the runtime is a shared library");
    size_t first = 0;
    while (first < line->inputs.count && !is_the_users(&line->inputs.items[first]))
        first++;
    struct input start = open_input(runtime_file(link, "start.o"));
    if (start.summary.kind != INPUT_OBJECT)
        fail("%s is damaged", start.path);
    link->start = start.units.items;
    link->start->object = edit_object(start.summary.view);
    link->start->position = SIZE_MAX;
    insert_input(line, first, start);
    add_library(link, runtime_file(link, "lib" RUNTIME_LIBRARY ".so"), false);
    add_frameworks(link);
    arguments last = {0}, leading = {0};
    ADD_ARGUMENTS(&last, "-rpath", link->settings.runtime_folder);
    APPEND(line->inputs, words_input(last));

    add_linker_options(&leading, &link->linker, !line->is_for_aarch64);
    // These two retain and release what a block captures. Another blocks runtime's would not, and
    // a host may have loaded one first.
    ADD_ARGUMENTS(&leading, "--wrap=_Block_object_assign", "--wrap=_Block_object_dispose");
    if (line->is_shared && !line->is_bundle)
        ADD_ARGUMENTS(&leading, "-z", "nodelete");
    insert_input(line, 0, words_input(leading));
}
