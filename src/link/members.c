#include "link/members.h"

#include "support/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

void load_requested_members(struct link_line *line) {
    FOR_EACH_ITEM (input, line->inputs)
        FOR_EACH_ITEM (unit, input->units)
            unit->is_loaded |= input->is_forced || input->is_inside_whole ||
                               (line->loads_objc && unit->summary.has_objc);
}

static bool is_undecided(const struct unit *unit) {
    return unit->summary.has_objc && !unit->is_loaded;
}

bool has_undecided_members(const struct link_line *line) {
    FOR_EACH_ITEM (input, line->inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (is_undecided(unit))
                return true;
    return false;
}

static int compare_text(const void *a, const void *b) {
    return strcmp(a, b);
}

// Linkers write "archive(member)" or "(archive)member", or the bare path of a thin archive's
// member. Returns a tree of the first form, with real paths, and with no archive for the last.
static void *traced_members(char *trace) {
    void *tree = NULL;
    for (char *text; (text = strsep(&trace, "\n"));) {
        size_t length = strlen(text);
        char *archive = text, *member = NULL, *mark;
        if (text[0] == '(' && (mark = strrchr(text, ')'))) {
            archive++;
            *mark = 0;
            member = mark + 1;
        } else if (length && text[length - 1] == ')' && (mark = strrchr(text, '('))) {
            text[length - 1] = *mark = 0;
            member = mark + 1;
        }
        const char *path = realpath(archive, NULL);
        if (path)
            tsearch(member ? format("%s(%s)", path, path_name(member)) : path, &tree, compare_text);
    }
    return tree;
}

static bool is_traced(void *const *tree, const struct input *archive, const struct unit *member) {
    if (member->real_path && tfind(member->real_path, tree, compare_text))
        return true;
    return tfind(format("%s(%s)", archive->real_path, path_name(member->name)), tree, compare_text);
}

// A name that two members share, if the trace has it and one of them matters.
static const char *ambiguous_name(void *const *tree, const struct input *archive) {
    void *seen = NULL, *repeated = NULL;
    FOR_EACH_ITEM (member, archive->units) {
        const char *name = path_name(member->name);
        tsearch(name, tfind(name, &seen, compare_text) ? &repeated : &seen, compare_text);
    }
    FOR_EACH_ITEM (member, archive->units)
        if (is_undecided(member) && tfind(path_name(member->name), &repeated, compare_text) &&
            is_traced(tree, archive, member))
            return member->name;
    return NULL;
}

const char *load_needed_members(struct link_line *line, const struct linker *linker) {
    if (linker->kind == LINKER_OTHER)
        return "this linker does not say which archive members it loads";
    void *tree = traced_members(trace_link(linker, line));
    const char *obstacle = NULL;
    FOR_EACH_ITEM (input, line->inputs) {
        if (!input->real_path)
            continue;
        const char *name = ambiguous_name(&tree, input);
        if (name) {
            obstacle = format("%s has two members named %s", input->path, name);
            continue;
        }
        FOR_EACH_ITEM (member, input->units)
            member->is_loaded |= is_undecided(member) && is_traced(&tree, input, member);
    }
    return obstacle;
}
