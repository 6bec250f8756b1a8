// Runs the real linker, checks that it took the objects that were expected, and puts the output in
// place only if both went well.
#include "tool/link/linker_command.h"
#include "tool/link/process.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

// The name stays the same, since a linker can write it into the file.
static const char *path_beside(const char *output) {
    struct stat status;
    if (same(output, "-") || (stat(output, &status) == 0 && !S_ISREG(status.st_mode)))
        return NULL;
    const char *name = path_name(output);
    const char *folder = make_scratch_folder(format("%.*s.", (int)(name - output), output));
    return folder ? format("%s/%s", folder, name) : NULL;
}

// bfd names the map after the output, if given a folder or a pattern with %.
static const char *map_path(const struct linker *linker, const struct link_line *line) {
    const char *map = line->map;
    if (!map || linker->kind != LINKER_BFD)
        return map;
    const char *mark = strchr(map, '%');
    if (mark)
        return format("%.*s%s%s", (int)(mark - map), map, line->output,
                      mark[1] ? mark + 1 : ".map");
    struct stat status;
    bool is_folder = stat(map, &status) == 0 && S_ISDIR(status.st_mode);
    return is_folder ? format("%s/%s.map", map, path_name(line->output)) : map;
}

static void restore_names_in(const struct link *link, const char *path, enum mention mention) {
    struct bytes file = path && !after(path, "/dev/") ? map_file(path) : (struct bytes){0};
    if (!file.data)
        return;
    const char *text =
        restore_names(&link->stand_ins, arena_copy((const char *)file.data, file.size), mention);
    write_file(path, (struct bytes){(const uint8_t *)text, strlen(text)});
}

// The linker says again what it said when it ran for LTO. gold also warns of each class that the
// link step offered for export, if the user's version script hides it.
static void print_messages(const struct link *link, const char *messages) {
    struct table said = {0};
    string_vector earlier = split(link->earlier_messages ? link->earlier_messages : "", "\n");
    FOR_EACH (line, earlier)
        *table_place(&said, line) = &said;
    char *rest = restore_names(&link->stand_ins, messages, IN_MESSAGES);
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (!table_get(&said, line) && !strstr(line, "warning: Cannot export local symbol 'OBJC_"))
            fprintf(stderr, "%s%s", line, rest ? "\n" : "");
    bool may_want_foundation = strstr(messages, "NS") || strstr(messages, "CF");
    if (link->status != 0 && may_want_foundation && why_foundation_is_absent(link))
        fprintf(stderr, "quince: %s\n", why_foundation_is_absent(link));
}

static uint64_t expected_size(const struct link *link, const char *name) {
    uint64_t size = 0;
    FOR_EACH_UNIT(unit, link->line)
    for (size_t i = 0; unit->object && i < unit->object->sections.count; i++)
        if (same(unit->object->sections.items[i].name, name) &&
            !unit->object->sections.items[i].dropped)
            size += unit->object->sections.items[i].data.count;
    return size;
}

static uint64_t linked_size(const struct view *view, const char *name) {
    uint64_t size = 0;
    FOR_EACH_ITEM (section, view->sections)
        if (same(section->name, name))
            size += section->size;
    return size;
}

// Merging assumed that it saw every class and category. A linker has ways to find more objects,
// such as a script or a pragma that names a library, and then its lists come out longer.
static bool has_the_expected_lists(const struct link *link, const char *output) {
    const struct view *view = summarize(output, map_file(output)).view;
    return !view || (linked_size(view, "objc_classlist") == expected_size(link, "objc_classlist") &&
                     linked_size(view, "objc_catlist") == expected_size(link, "objc_catlist"));
}

void run_linker(struct link *link) {
    const struct link_line *line = &link->line;
    const char *temporary = path_beside(line->output);
    link->stand_ins.output = line->output;
    link->stand_ins.temporary_output = temporary;
    arguments command = linker_command(link, temporary ? temporary : line->output, NULL);
    const char *map = map_path(&link->linker, line);
    if (map != line->map) // The last one counts.
        APPEND(command, format("-Map=%s", map));
    // Without a temporary file, the output itself may be what goes to standard output.
    char *printed = NULL, *messages;
    link->status = run_capturing_apart(&command, temporary ? &printed : NULL, &messages);

    if (link->status == 0 && temporary && link->assumes_every_class &&
        !has_the_expected_lists(link, temporary)) {
        decline_merging(
            link, "the linker found classes or categories that its command line does not name");
        link->must_start_again = true;
        return;
    }
    if (printed)
        fputs(restore_names(&link->stand_ins, printed, IN_MESSAGES), stdout);
    print_messages(link, messages);
    restore_names_in(link, map, IN_MESSAGES);
    restore_names_in(link, line->dependency_file,
                     link->linker.kind == LINKER_LLD ? IN_ESCAPED_DEPENDENCIES : IN_DEPENDENCIES);
    // Asked only for its version, a linker succeeds without writing anything.
    if (link->status == 0 && temporary && rename(temporary, line->output) != 0 && errno != ENOENT)
        fail("cannot write %s: %s", line->output, strerror(errno));
}
