#include "tool/test/stamp.h"

#include "tool/support/map.h"
#include "tool/support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define END_OF_STAMP "end"

static const char *stamp_path(const char *output) {
    return format("%s.stamp", output);
}

// The time of the last change to the inode cannot be set back, as that of the contents can.
static const char *state_of(const struct stat *status) {
    return format("%lld/%lld.%ld/%lld.%ld", (long long)status->st_size,
                  (long long)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                  (long long)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

// Most sources share most headers, so a file is looked at once for as long as nothing is built.
static struct table known_states;

static const char *current_state(const char *path) {
    const char *state = table_get(&known_states, path);
    if (!state) {
        struct stat status;
        state = stat(path, &status) == 0 ? state_of(&status) : "missing";
        *table_place(&known_states, format("%s", path)) = (void *)state;
    }
    return state;
}

// A stamp has a record "STATE PATH" for each file, ended by a zero byte.
bool is_fresh(const char *output) {
    FILE *stamp = fopen(stamp_path(output), "re");
    if (!stamp)
        return false;
    char *record = NULL, *space;
    size_t capacity = 0;
    bool is_whole = false;
    while (getdelim(&record, &capacity, 0, stamp) > 0) {
        is_whole = same(record, END_OF_STAMP);
        if (!(space = strchr(record, ' ')))
            break;
        *space = 0;
        if (!same(record, current_state(space + 1)))
            break;
    }
    free(record);
    fclose(stamp);
    return is_whole;
}

void remove_stamp(const char *output) {
    unlink(stamp_path(output));
    known_states = (struct table){0};
}

static const char *unescaped(const char *text, size_t length) {
    char *path = arena_copy(text, length), *to = path;
    for (const char *from = path; *from; *to++ = *from++)
        if ((*from == '\\' && from[1] && strchr(" #", from[1])) || (*from == '$' && from[1] == '$'))
            from++;
    *to = 0;
    return path;
}

// Each file also has a rule of its own, "PATH:". Those are read, since only there is a path plain
// to see even if the linker has not escaped its spaces.
static bool add_dependencies(string_vector *inputs, const char *rules) {
    FILE *file = fopen(rules, "re");
    if (!file)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;)
        if (ends_with(line, ":\n"))
            APPEND(*inputs, unescaped(line, length - 2));
    free(line);
    fclose(file);
    return true;
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec > b.tv_sec || (a.tv_sec == b.tv_sec && a.tv_nsec > b.tv_nsec);
}

void write_stamp(const char *output, string_vector inputs, const char *rules,
                 struct timespec started) {
    string_vector files = {0};
    APPEND(files, output);
    FOR_EACH (input, inputs)
        APPEND(files, input);
    FILE *stamp = add_dependencies(&files, rules) ? fopen(stamp_path(output), "we") : NULL;
    if (!stamp)
        return; // The output is built again next time.
    bool is_settled = true;
    FOR_EACH (path, files) {
        struct stat status;
        if (stat(path, &status) != 0)
            continue; // A linker also lists its temporary files.
        if (path != output && is_later(status.st_ctim, started))
            is_settled = false;
        fprintf(stamp, "%s %s%c", state_of(&status), path, 0);
    }
    if (is_settled)
        fprintf(stamp, END_OF_STAMP "%c", 0);
    fclose(stamp);
}
