#include "tool/link/linker.h"

#include "tool/link/archive.h"
#include "tool/link/error.h"
#include "tool/link/process.h"
#include "tool/support/text.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <string.h>

static const char *locate(const struct link_settings *settings) {
    if (strchr(settings->linker, '/'))
        return settings->linker;
    arguments query = {0};
    append_arguments(&query, &settings->compiler);
    APPEND(query, format("-print-prog-name=%s", settings->linker));
    char *path;
    run_capturing(&query, CAPTURE_OUTPUT, &path);
    path[strcspn(path, "\n")] = 0;
    return path;
}

// bfd's script names them. Some, such as /usr/local/lib, are not among clang's.
static arguments script_folders(const char *linker) {
    static const char command[] = "SEARCH_DIR(\"";
    arguments query = {0}, folders = {0};
    ADD_ARGUMENTS(&query, linker, "--verbose");
    char *script;
    run_capturing(&query, CAPTURE_OUTPUT | CAPTURE_ERRORS, &script);
    for (const char *at = script; (at = strstr(at, command));) {
        at += strlen(command);
        APPEND(folders, arena_copy(at, strcspn(at, "\"")));
    }
    return folders;
}

struct linker find_linker(const struct link_settings *settings) {
    struct linker linker = {.path = locate(settings), .kind = LINKER_OTHER};
    if (!program_exists(linker.path))
        die("cannot find the linker '%s'; install it (on Debian: apt install %s)", settings->linker,
            strstr(settings->linker, "lld") ? "lld" : "binutils");
    arguments query = {0};
    ADD_ARGUMENTS(&query, linker.path, "--version");
    char *banner;
    run_capturing(&query, CAPTURE_OUTPUT | CAPTURE_ERRORS, &banner);
    banner[strcspn(banner, "\n")] = 0;
    const char *version = "";
    if (after(banner, "GNU ld ")) {
        linker.kind = LINKER_BFD;
        linker.folders = script_folders(linker.path);
        version = strrchr(banner, ' ');
    } else if (after(banner, "GNU gold ")) {
        linker.kind = LINKER_GOLD;
    } else if (strstr(banner, "LLD ")) {
        linker.kind = LINKER_LLD;
        version = strstr(banner, "LLD ") + 3;
    }
    char *rest;
    linker.major = (int)strtol(version, &rest, 10);
    linker.minor = *rest == '.' ? (int)strtol(rest + 1, NULL, 10) : 0;
    return linker;
}

static bool is_at_least(const struct linker *linker, enum linker_kind kind, int major, int minor) {
    return linker->kind == kind &&
           (linker->major > major || (linker->major == major && linker->minor >= minor));
}

void add_linker_options(arguments *options, const struct linker *linker, bool is_for_x86) {
    // Otherwise lld's --gc-sections drops the lists of classes, which only the note refers to.
    if (is_at_least(linker, LINKER_LLD, 13, 0))
        ADD_ARGUMENTS(options, "-z", "nostart-stop-gc");
    bool can_pack = is_at_least(linker, LINKER_LLD, 15, 0) ||
                    is_at_least(linker, LINKER_BFD, 2, is_for_x86 ? 38 : 43);
    if (can_pack && strverscmp(gnu_get_libc_version(), "2.36") >= 0)
        ADD_ARGUMENTS(options, "-z", "pack-relative-relocs");
}

static void add_whole_archive(arguments *command, const struct input *input, const char *path) {
    if (input->is_inside_whole)
        APPEND(*command, path);
    else
        ADD_ARGUMENTS(command, "--whole-archive", path, "--no-whole-archive");
}

// The members known to be loaded go into an archive of the same name, which keeps --exclude-libs
// working. The original follows, for whatever they need.
static void add_archive(arguments *command, struct stand_ins *stand_ins,
                        const struct input *input) {
    bool any_loaded = false, any_replaced = false;
    FOR_EACH_ITEM (member, input->units) {
        any_loaded |= member->is_loaded;
        any_replaced |= member->is_replaced;
    }
    bool is_whole = input->is_forced || input->is_inside_whole;
    if (is_whole && !any_replaced) {
        add_whole_archive(command, input, input->path);
    } else if (any_loaded) {
        const char *path = stand_in_for(stand_ins, input->path);
        write_archive(path, &input->units);
        add_whole_archive(command, input, path);
    }
    if (!is_whole)
        append_arguments(command, &input->words);
}

arguments linker_command(const struct linker *linker, const struct link_line *line,
                         struct stand_ins *stand_ins, const char *output) {
    arguments command = {0};
    ADD_ARGUMENTS(&command, linker->path, "-o", output);
    FOR_EACH_ITEM (input, line->inputs) {
        const struct file_summary *summary = &input->summary;
        if (summary->kind == FILE_ARCHIVE) {
            add_archive(&command, stand_ins, input);
        } else if (input->units.count && input->units.items[0].is_replaced) {
            const char *path = stand_in_for(stand_ins, input->path);
            write_file(path, input->units.items[0].bytes);
            APPEND(command, path);
        } else if (summary->kind == FILE_SHARED &&
                   (summary->has_categories || summary->has_nonlazy)) {
            // --as-needed would drop it, since nothing has to refer to a category or a +load.
            ADD_ARGUMENTS(&command, "--push-state", "--no-as-needed");
            append_arguments(&command, &input->words);
            APPEND(command, "--pop-state");
        } else {
            append_arguments(&command, &input->words);
        }
    }
    return command;
}
