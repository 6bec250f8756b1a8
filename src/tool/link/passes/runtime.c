// Adds to the line what every image needs: the start object, the runtime and the frameworks.
#include "tool/link/error.h"
#include "tool/link/link.h"
#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

#include <unistd.h>

static const char *runtime_file(const struct link *link, const char *name) {
    const char *path = format("%s/%s", link->settings.runtime_folder, name);
    const char *variant = path_name(link->settings.runtime_folder);
    if (access(path, R_OK) != 0)
        die("cannot find %s; the runtime is not installed for '%s'%s", path, variant,
            same(variant, "aarch64") ? "; build Quince with CMAKE_FLAGS=-DQUINCE_AARCH64=ON" : "");
    return path;
}

static void insert_input(struct link_line *line, size_t index, struct input input) {
    APPEND(line->inputs, input);
    struct input *slot = &line->inputs.items[index];
    memmove(slot + 1, slot, (line->inputs.count - 1 - index) * sizeof *slot);
    *slot = input;
}

static struct input library_input(const char *path, bool only_if_used) {
    struct input input = {0};
    ADD_ARGUMENTS(&input.words, "--push-state", "-Bdynamic",
                  only_if_used ? "--as-needed" : "--no-as-needed", path, "--pop-state");
    return input;
}

// The start object goes ahead of the user's files. The runtime and Foundation go behind them, as a
// Mac's system libraries do, so a library with a blocks runtime of its own keeps it.
void add_runtime(struct link *link) {
    struct link_line *line = &link->line;
    if (line->is_static)
        die("cannot link with -static: the runtime is a shared library");
    size_t first = 0;
    while (first < line->inputs.count &&
           (!line->inputs.items[first].path || line->inputs.items[first].is_toolchain))
        first++;
    struct input start = open_input(runtime_file(link, "start.o"));
    link->start = start.units.items;
    if (!link->start || !(link->start->object = read_object(start.bytes, 0)))
        die("%s is damaged", start.path);
    insert_input(line, first, start);
    APPEND(line->inputs, library_input(runtime_file(link, "libobjc-quince.so"), false));

    for (size_t i = 0; i < framework_count; i++) {
        const char *name = format("lib%s.so", frameworks[i].library);
        bool is_named = contains(line->frameworks, frameworks[i].library);
        if (is_named || access(format("%s/%s", link->settings.runtime_folder, name), R_OK) == 0)
            APPEND(line->inputs, library_input(runtime_file(link, name), !is_named));
    }
    APPEND(line->inputs, library_input("-lm", true)); // A Mac's C library includes it.
    struct input search_path = {0};
    ADD_ARGUMENTS(&search_path.words, "-rpath", link->settings.runtime_folder);
    APPEND(line->inputs, search_path);

    struct input options = {0};
    add_linker_options(&options.words, &link->linker,
                       link->start->object->header.e_machine == EM_X86_64);
    // These two retain and release what a block captures. Another blocks runtime's would not, and
    // a host may have loaded one first.
    ADD_ARGUMENTS(&options.words, "--wrap=_Block_object_assign", "--wrap=_Block_object_dispose");
    if (line->is_shared && !line->is_bundle)
        ADD_ARGUMENTS(&options.words, "-z", "nodelete");
    insert_input(line, 0, options);
}
