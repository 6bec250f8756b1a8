// Adds to the line what every image needs: the start object, the runtime and the frameworks.
#include "tool/link/link.h"
#include "tool/loader/frameworks.h"
#include "tool/object/contents.h"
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

// The symbols that the user's files leave undefined.
struct wants {
    const struct link_line *line;
    struct table names;
    bool is_incomplete; // The linker will have others.
};

static void find_wants(void *context) {
    struct wants *wants = context;
    FOR_EACH_ITEM (input, wants->line->inputs) {
        bool is_script = input->path && !input->is_toolchain && input->summary.kind == INPUT_OTHER;
        wants->is_incomplete |=
            is_script || input->summary.kind == INPUT_SHARED ||
            is_option(&input->option, "u undefined require-defined defsym T script");
        FOR_EACH_ITEM (unit, input->units) {
            // Code generation can add calls, such as those for arithmetic.
            wants->is_incomplete |=
                unit->summary.kind == INPUT_BITCODE || unit->summary.fat_bitcode.size;
            symbol_list symbols = external_symbols(unit);
            FOR_EACH_ITEM (symbol, symbols)
                if (symbol->entry.st_shndx == SHN_UNDEF)
                    *table_place(&wants->names, symbol->name) = unit;
        }
    }
}

// A linker takes milliseconds to read a library that it then finds no use for. With a `mark`, only
// a symbol that has it in its name counts.
static bool may_be_wanted(const struct wants *wants, const char *path, const char *mark) {
    if (wants->is_incomplete && !mark)
        return true;
    struct view *library = summarize(path, map_file(path)).view;
    if (!library)
        return true;
    view_symbols exports = view_exports(library);
    FOR_EACH_ITEM (symbol, exports)
        if (table_get(&wants->names, symbol->name) && (!mark || strstr(symbol->name, mark)))
            return true;
    return false;
}

static void add_frameworks(struct link *link, const struct wants *wants) {
    for (size_t i = 0; i < framework_count; i++) {
        const char *name = format("lib%s.so", frameworks[i].library),
                   *path = runtime_path(link, name);
        bool is_named = contains(link->line.frameworks, frameworks[i].library);
        bool exists = access(path, R_OK) == 0;
        if (is_named && !exists && why_foundation_is_absent(link))
            fail("%s", why_foundation_is_absent(link));
        if (is_named || (exists && may_be_wanted(wants, path, frameworks[i].mark)))
            add_library(link, runtime_file(link, name), !is_named);
    }
}

// A Mac's C library includes it.
static void add_mathematics(struct link *link, const struct wants *wants) {
    FOR_EACH (folder, link->line.folders) {
        const char *path = format("%s/libm.so.6", folder);
        if (access(path, R_OK) != 0)
            continue;
        if (may_be_wanted(wants, path, NULL))
            add_library(link, "-lm", true);
        return;
    }
}

static void add_system_libraries(struct link *link) {
    struct wants wants = {.line = &link->line};
    if (attempt(find_wants, &wants) || link->obstacle)
        wants.is_incomplete = true;
    add_frameworks(link, &wants);
    add_mathematics(link, &wants);
    arguments run_path = {0};
    ADD_ARGUMENTS(&run_path, "-rpath", link->settings.runtime_folder);
    APPEND(link->line.inputs, words_input(run_path));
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
    // The build of one of Quince's own libraries names all that it needs, and its run path.
    if (!is_quince_library(path_name(line->output)))
        add_system_libraries(link);

    arguments leading = {0};
    add_linker_options(&leading, &link->linker, !line->is_for_aarch64);
    // These two retain and release what a block captures. Another blocks runtime's would not, and
    // a host may have loaded one first.
    ADD_ARGUMENTS(&leading, "--wrap=_Block_object_assign", "--wrap=_Block_object_dispose");
    if (line->is_shared && !line->is_bundle)
        ADD_ARGUMENTS(&leading, "-z", "nodelete");
    insert_input(line, 0, words_input(leading));
}
