#include "tool/link/linker_command.h"

#include "tool/link/archive.h"
#include "tool/support/text.h"

void add_whole_archive(arguments *command, const struct input *input, const char *path) {
    if (input->is_inside_whole)
        APPEND(*command, path);
    else
        ADD_ARGUMENTS(command, "--whole-archive", path, "--no-whole-archive");
}

void add_as_given(arguments *command, const struct input *input) {
    // --as-needed would drop such a library, since nothing has to refer to a category or a +load.
    if (input->summary.acts_by_itself)
        ADD_ARGUMENTS(command, "--push-state", "--no-as-needed");
    append_arguments(command, &input->option.words);
    if (input->summary.acts_by_itself)
        APPEND(*command, "--pop-state");
}

// The members known to be loaded go into an archive of the same name, which keeps --exclude-libs
// working. The original follows, for whatever they need.
static void add_archive(struct link *link, arguments *command, const struct input *input) {
    new_members loaded = {0};
    bool is_changed = false;
    FOR_EACH_ITEM (member, input->units) {
        is_changed |= member->is_replaced || member->is_compiled;
        if (member->is_loaded && !member->is_compiled)
            APPEND(loaded, (struct new_member){path_name(member->name), member->bytes, {0}});
    }
    bool is_whole = input->is_forced || input->is_inside_whole;
    if (is_whole && !is_changed) {
        add_whole_archive(command, input, input->path);
    } else if (is_changed || loaded.count) {
        const char *path = stand_in_for(&link->stand_ins, input->path);
        write_archive(path, loaded);
        add_whole_archive(command, input, path);
    }
    if (!is_whole && !table_get(&link->spent_archives, input->real_path))
        append_arguments(command, &input->option.words);
}

void write_unit(struct link *link, const struct input *input) {
    struct unit *unit = input->units.items;
    unit->stand_in = stand_in_made_from(&link->stand_ins, input->path,
                                        input->source ? input->source : input->path);
    write_file(unit->stand_in, unit->bytes);
}

static void add_object(struct link *link, arguments *command, const struct input *input) {
    const struct unit *unit = input->units.items;
    if (unit->is_replaced && !unit->stand_in)
        write_unit(link, input);
    const char *path = unit->stand_in ? unit->stand_in : input->path;
    if (input->is_lazy && unit->is_loaded)
        ADD_ARGUMENTS(command, "--end-lib", path, "--start-lib");
    else
        APPEND(*command, path);
}

// The output still depends on a file that something else has taken the place of. An empty archive
// has the linker say so.
static void add_dependency(struct link *link, arguments *command, const struct input *input) {
    if (!link->line.dependency_file || input->is_lazy)
        return;
    const char *path = stand_in_for(&link->stand_ins, input->path);
    write_archive(path, (new_members){0});
    APPEND(*command, path);
}

arguments linker_command(struct link *link, const char *output, option_filter *leaves_out) {
    arguments command = {0};
    ADD_ARGUMENTS(&command, link->linker.path, "-o", output);
    FOR_EACH_ITEM (input, link->line.inputs) {
        if (input->summary.kind == INPUT_ARCHIVE) {
            add_archive(link, &command, input);
        } else if (input->is_expanded || (input->units.count && input->units.items->is_compiled)) {
            add_dependency(link, &command, input);
        } else if (input->units.count) {
            add_object(link, &command, input);
        } else if (!leaves_out || !leaves_out(link, &input->option)) {
            add_as_given(&command, input);
        }
    }
    return command;
}
