#include "tool/link/linker.h"

#include "tool/link/process.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *ask_compiler(const struct link_settings *settings, const char *question) {
    arguments query = {0};
    append_arguments(&query, &settings->compiler);
    APPEND(query, question);
    char *answer;
    run_capturing(&query, CAPTURE_OUTPUT, &answer);
    answer[strcspn(answer, "\n")] = 0;
    return answer;
}

// Starting clang again takes as long as a small link. It can be spared when the system's own clang
// has been told of no other folder, and those that it searches hold only one linker of this name.
static const char *only_candidate(const struct link_settings *settings) {
    const char *compiler = realpath(format("/proc/%d/exe", getppid()), NULL);
    if (!compiler || !after(compiler, "/usr/") || settings->compiler.count > 1 ||
        getenv("COMPILER_PATH"))
        return NULL;
    string_vector folders = split_search_path(getenv("PATH"), ":");
    APPEND(folders, path_folder(compiler));
    const char *found = NULL, *file = NULL;
    FOR_EACH (folder, folders) {
        const char *path = format("%s/%s", folder, settings->linker);
        const char *real_path = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        if (real_path && file && !same(real_path, file))
            return NULL;
        if (real_path && !found) {
            found = path;
            file = real_path;
        }
    }
    return found;
}

static const char *locate(const struct link_settings *settings) {
    if (strchr(settings->linker, '/'))
        return settings->linker;
    const char *path = only_candidate(settings);
    return path ? path : ask_compiler(settings, format("-print-prog-name=%s", settings->linker));
}

// bfd's script names them. Some, such as /usr/local/lib, are not among clang's.
static arguments script_folders(const char *script) {
    static const char command[] = "SEARCH_DIR(\"";
    arguments folders = {0};
    for (const char *at = script; (at = strstr(at, command));) {
        at += strlen(command);
        APPEND(folders, arena_copy(at, strcspn(at, "\"")));
    }
    return folders;
}

static const char *package_of(const char *linker) {
    if (strstr(linker, "lld"))
        return "lld";
    return strstr(linker, "mold") ? "mold" : "binutils";
}

struct linker find_linker(const struct link_settings *settings) {
    struct linker linker = {.path = locate(settings), .kind = LINKER_OTHER};
    if (!program_exists(linker.path))
        fail("cannot find the linker '%s'; install it (on Debian: apt install %s)",
             settings->linker, package_of(settings->linker));
    arguments query = {0};
    ADD_ARGUMENTS(&query, linker.path, "-v", "--verbose");
    char *answer;
    run_capturing(&query, CAPTURE_OUTPUT | CAPTURE_ERRORS, &answer);
    const char *banner = arena_copy(answer, strcspn(answer, "\n")), *version = "";
    if (after(banner, "GNU ld ")) {
        linker.kind = LINKER_BFD;
        linker.folders = script_folders(answer);
        version = strrchr(banner, ' ');
    } else if (strstr(answer, "GNU gold ")) {
        linker.kind = LINKER_GOLD;
    } else if (strstr(banner, "LLD ")) {
        linker.kind = LINKER_LLD;
        version = strstr(banner, "LLD ") + 3;
    } else if (after(banner, "mold ")) {
        linker.kind = LINKER_MOLD;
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
