#include "tool/link/linker.h"

#include "tool/link/archive.h"
#include "tool/link/error.h"
#include "tool/link/process.h"
#include "tool/support/text.h"

#include <errno.h>
#include <gnu/libc-version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Stand-in N is <scratch>/N/<the original's last component>.
static const char *scratch;
static arguments originals;
static const char *temporary_output;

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

const char *stand_in_for(const char *original) {
    if (!scratch)
        scratch = make_scratch_folder(NULL);
    const char *folder = format("%s/%zu", scratch, originals.count);
    if (mkdir(folder, 0700) != 0)
        die("cannot make %s: %s", folder, strerror(errno));
    APPEND(originals, original);
    return format("%s/%s", folder, path_name(original));
}

// How a linker writes the path of an input.
typedef const char *spelling(const char *path);

static const char *verbatim(const char *path) {
    return path;
}

static const char *escaped_for_make(const char *path) {
    char *escaped = NEW_ARRAY(char, 2 * strlen(path) + 1), *end = escaped;
    for (; *path; *end++ = *path++)
        if (strchr(" #$", *path))
            *end++ = *path == '$' ? '$' : '\\';
    return escaped;
}

static struct bytes restore_names(const char *text, const char *output, spelling *spell) {
    const char *folder = scratch ? spell(scratch) : NULL;
    buffer restored = {0};
    while (*text) {
        const char *rest, *original = NULL;
        if (temporary_output && (rest = after(text, temporary_output))) {
            original = output;
        } else if (folder && (rest = after(text, folder)) && *rest == '/') {
            char *end;
            size_t index = strtoul(rest + 1, &end, 10);
            if (index < originals.count && *end == '/' &&
                (rest = after(end + 1, spell(path_name(originals.items[index])))))
                original = spell(originals.items[index]);
        }
        append_bytes(&restored, original ? original : text, original ? strlen(original) : 1);
        text = original ? rest : text + 1;
    }
    return (struct bytes){restored.items, restored.count};
}

static void restore_names_in(const char *path, const char *output, spelling *spell) {
    struct bytes file = path ? map_file(path) : (struct bytes){0};
    if (file.data)
        write_file(path, restore_names(arena_copy((char *)file.data, file.size), output, spell));
}

static void add_whole_archive(arguments *command, const struct input *input, const char *path) {
    if (input->is_inside_whole)
        APPEND(*command, path);
    else
        ADD_ARGUMENTS(command, "--whole-archive", path, "--no-whole-archive");
}

// The members known to be loaded go into an archive of the same name, which keeps --exclude-libs
// working. The original follows, for whatever they need.
static void add_archive(arguments *command, const struct input *input) {
    bool any_loaded = false, any_replaced = false;
    FOR_EACH_ITEM (member, input->units) {
        any_loaded |= member->is_loaded;
        any_replaced |= member->is_replaced;
    }
    bool is_whole = input->is_forced || input->is_inside_whole;
    if (is_whole && !any_replaced) {
        add_whole_archive(command, input, input->path);
    } else if (any_loaded) {
        const char *path = stand_in_for(input->path);
        write_archive(path, &input->units);
        add_whole_archive(command, input, path);
    }
    if (!is_whole)
        append_arguments(command, &input->words);
}

static arguments command_for(const struct linker *linker, const struct link_line *line,
                             const char *output) {
    arguments command = {0};
    ADD_ARGUMENTS(&command, linker->path, "-o", output);
    FOR_EACH_ITEM (input, line->inputs) {
        const struct file_summary *summary = &input->summary;
        if (summary->kind == FILE_ARCHIVE) {
            add_archive(&command, input);
        } else if (input->units.count && input->units.items[0].is_replaced) {
            const char *path = stand_in_for(input->path);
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

int run_linker(const struct linker *linker, const struct link_line *line) {
    temporary_output = path_beside(line->output);
    arguments command =
        command_for(linker, line, temporary_output ? temporary_output : line->output);
    const char *map = map_path(linker, line);
    if (map != line->map) // The last one counts.
        APPEND(command, format("-Map=%s", map));
    char *messages;
    int status = run_capturing(&command, CAPTURE_ERRORS, &messages);
    write_all(fileno(stderr), restore_names(messages, line->output, verbatim), "standard error");
    restore_names_in(map, line->output, verbatim);
    restore_names_in(line->dependency_file, line->output,
                     linker->kind == LINKER_LLD ? escaped_for_make : verbatim);
    // Asked only for its version, a linker succeeds without writing anything.
    if (status == 0 && temporary_output && rename(temporary_output, line->output) != 0 &&
        errno != ENOENT)
        die("cannot write %s: %s", line->output, strerror(errno));
    return status;
}

char *trace_link(const struct linker *linker, const struct link_line *line) {
    arguments command = command_for(linker, line, stand_in_for(line->output));
    // bfd names archive members only when asked twice.
    ADD_ARGUMENTS(&command, "--trace", "--trace");
    char *trace;
    run_capturing(&command, CAPTURE_OUTPUT | CAPTURE_ERRORS, &trace);
    return trace;
}
