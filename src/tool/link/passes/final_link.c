// Runs the real linker, and puts the output in place only if that succeeds.
#include "tool/link/error.h"
#include "tool/link/link.h"
#include "tool/link/process.h"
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

static void restore_names_in(const struct link *link, const char *path, enum spelling spelling) {
    struct bytes file = path ? map_file(path) : (struct bytes){0};
    if (file.data)
        write_file(path, restore_names(&link->stand_ins, arena_copy((char *)file.data, file.size),
                                       spelling));
}

void run_linker(struct link *link) {
    const struct link_line *line = &link->line;
    const char *temporary = path_beside(line->output);
    link->stand_ins.output = line->output;
    link->stand_ins.temporary_output = temporary;
    arguments command =
        linker_command(&link->linker, line, &link->stand_ins, temporary ? temporary : line->output);
    const char *map = map_path(&link->linker, line);
    if (map != line->map) // The last one counts.
        APPEND(command, format("-Map=%s", map));
    char *messages;
    link->status = run_capturing(&command, CAPTURE_ERRORS, &messages);
    write_all(fileno(stderr), restore_names(&link->stand_ins, messages, VERBATIM),
              "standard error");
    restore_names_in(link, map, VERBATIM);
    restore_names_in(link, line->dependency_file,
                     link->linker.kind == LINKER_LLD ? ESCAPED_FOR_MAKE : VERBATIM);
    // Asked only for its version, a linker succeeds without writing anything.
    if (link->status == 0 && temporary && rename(temporary, line->output) != 0 && errno != ENOENT)
        die("cannot write %s: %s", line->output, strerror(errno));
}
