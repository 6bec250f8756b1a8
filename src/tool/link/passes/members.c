#include "tool/link/link.h"
#include "tool/link/process.h"
#include "tool/support/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void load_requested_members(struct link_line *line) {
    FOR_EACH_ITEM (input, line->inputs)
        FOR_EACH_ITEM (unit, input->units)
            unit->is_loaded |= input->is_forced || input->is_inside_whole ||
                               (line->loads_objc && unit->summary.has_objc);
}

static bool is_undecided(const struct unit *unit) {
    return unit->summary.has_objc && !unit->is_loaded;
}

static bool has_undecided_members(const struct link_line *line) {
    FOR_EACH_ITEM (input, line->inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (is_undecided(unit))
                return true;
    return false;
}

static const char *member_key(const char *real_path, const char *member) {
    return format("%s(%s)", real_path, path_name(member));
}

static void add_traced(struct table *traced, const char *file, const char *member) {
    char path[PATH_MAX];
    if (realpath(file, path))
        *table_place(traced, member ? member_key(path, member) : format("%s", path)) = traced;
}

// Linkers write "archive(member)" or "(archive)member", or the bare path of a thin archive's
// member. Both names may hold parentheses themselves, so every way to read a line is tried.
static struct table traced_members(const char *trace) {
    struct table traced = {0};
    string_vector lines = split(trace, "\n");
    FOR_EACH (line, lines) {
        add_traced(&traced, line, NULL);
        for (const char *mark = line; *mark; mark++) {
            if (*mark == ')' && *line == '(')
                add_traced(&traced, arena_copy(line + 1, mark - line - 1), mark + 1);
            else if (*mark == '(' && ends_with(mark, ")"))
                add_traced(&traced, arena_copy(line, mark - line),
                           arena_copy(mark + 1, strlen(mark) - 2));
        }
    }
    return traced;
}

static bool is_traced(const struct table *traced, const struct input *archive,
                      const struct unit *member) {
    return (member->real_path && table_get(traced, member->real_path)) ||
           table_get(traced, member_key(archive->real_path, member->name));
}

// A name that two members share, if the trace has it and one of them matters.
static const char *ambiguous_name(const struct table *traced, const struct input *archive) {
    struct table counts = {0};
    FOR_EACH_ITEM (member, archive->units) {
        void **count = table_place(&counts, path_name(member->name));
        *count = (void *)((size_t)*count + 1);
    }
    FOR_EACH_ITEM (member, archive->units)
        if (is_undecided(member) && (size_t)table_get(&counts, path_name(member->name)) > 1 &&
            is_traced(traced, archive, member))
            return member->name;
    return NULL;
}

static char *trace_link(struct link *link) {
    arguments command = linker_command(&link->linker, &link->line, &link->stand_ins,
                                       stand_in_for(&link->stand_ins, link->line.output));
    // bfd names archive members only when asked twice.
    ADD_ARGUMENTS(&command, "--trace", "--trace");
    char *trace;
    run_capturing(&command, CAPTURE_OUTPUT | CAPTURE_ERRORS, &trace);
    return trace;
}

static const char *load_needed_members(struct link *link) {
    struct link_line *line = &link->line;
    if (link->linker.kind == LINKER_OTHER)
        return "this linker does not say which archive members it loads";
    struct table traced = traced_members(trace_link(link));
    const char *obstacle = NULL;
    FOR_EACH_ITEM (input, line->inputs) {
        if (!input->real_path)
            continue;
        const char *name = ambiguous_name(&traced, input);
        if (name) {
            obstacle = format("%s has two members named %s", input->path, name);
            continue;
        }
        FOR_EACH_ITEM (member, input->units)
            member->is_loaded |= is_undecided(member) && is_traced(&traced, input, member);
    }
    return obstacle;
}

void choose_members(struct link *link) {
    load_requested_members(&link->line);
    if (link->line.has_lazy_objects)
        decline_merging(link, "--start-lib leaves open which objects are linked");
    else if (!link->line.is_partial && has_undecided_members(&link->line))
        decline_merging(link, load_needed_members(link));
}
