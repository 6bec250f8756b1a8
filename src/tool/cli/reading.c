#include "tool/cli/reading.h"

#include "tool/container/files.h"
#include "tool/report/saved.h"
#include "tool/report/summaries.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

// The place of an option's value among its words.
static size_t place_of(const struct command *command, enum option_id id, const char *value) {
    string_vector words = option_words(command, id);
    FOR_EACH (word, words)
        if (same(word, value))
            return word_at;
    return 0;
}

static struct link_options parse_link(const struct command *command,
                                      const struct command_line *line) {
    struct link_options link = {0};
    FOR_EACH (name, line->values[OPTION_LINKER])
        link.linker = LINKER_NONE + place_of(command, OPTION_LINKER, name);
    FOR_EACH (flag, line->values[OPTION_LINKER_FLAG])
        if (!apply_linker_flag(&link, flag))
            fail(
                "--linker-flag takes -[no_]objc_category_merging, -[no_]objc_relative_method_lists,"
                " -execute or -dylib, not '%s'",
                flag);
    if (link.linker <= LINKER_NONE && has_option(line, OPTION_LINKER_FLAG))
        fail("--linker-flag needs --linker ld64 or --linker lld");
    return link;
}

static enum output_format parse_format(const char *name) {
    static const char *const names[] = {
        [OUTPUT_JSON] = "json", [OUTPUT_SARIF] = "sarif", [OUTPUT_MARKDOWN] = "markdown"};
    for (enum output_format format = 0; format < COUNT_OF(names); format++)
        if (same(names[format], name))
            return format;
    return OUTPUT_TEXT;
}

static struct policy parse_policy(const struct command *command, const struct command_line *line) {
    struct policy policy = {
        .fail_on = place_of(command, OPTION_FAIL_ON, option_text(line, OPTION_FAIL_ON, "note")),
        .accept_path = option_text(line, OPTION_ACCEPT, NULL)};
    FOR_EACH (name, line->values[OPTION_IGNORE])
        policy.ignored[find_rule(name) - rules] = true;
    if (line->values[OPTION_ACCEPT].count > 1)
        fail("--accept takes one file; join them");
    if (policy.accept_path)
        policy.acceptances = read_acceptances(policy.accept_path);
    return policy;
}

struct reading parse_reading(const struct command *command, int argc, char **argv,
                             size_t least_arguments) {
    struct command_line line = parse_command_line(command, argc, argv);
    if (line.operands.count < least_arguments)
        fail("usage: quince %s %s", command->name, command->arguments);
    struct reading reading = {
        .line = line,
        .paths = line.operands,
        .format = parse_format(option_text(&line, OPTION_FORMAT, "text")),
        .architecture = option_text(&line, OPTION_ARCH, NULL),
        .output = option_text(&line, OPTION_OUTPUT, NULL),
        .baseline = option_text(&line, OPTION_BASELINE, NULL),
        .trace = option_text(&line, OPTION_TRACE, NULL),
        .link = parse_link(command, &line),
        .policy = parse_policy(command, &line),
    };
    keep_json_in_arena();
    return reading;
}

static struct study *study_build(const struct reading *reading, string_vector paths,
                                 enum detail detail) {
    FOR_EACH (path, paths)
        if (is_saved_json(path) && !is_named_as_stub(path))
            fail("%s: JSON is not a build; a baseline comes first, as in 'quince diff BASELINE "
                 "BUILD'",
                 path);
    struct program_options options = {
        .architecture = reading->architecture,
        .sysroot = option_text(&reading->line, OPTION_SYSROOT, NULL),
        .detail = detail,
        .wants_prediction = reading->link.linker != LINKER_UNSTATED,
    };
    struct study *study = study_program(read_inputs(paths, options), reading->link);
    word_notes(study);
    return study;
}

struct evidence_use {
    void (*use)(struct study *study, const char *path);
    struct study *study;
    const char *path;
};

static void use_evidence(void *context) {
    struct evidence_use *use = context;
    use->use(use->study, use->path);
}

// With an old build too, each file must belong to at least one of the two.
static void offer_evidence(void (*use)(struct study *, const char *), string_vector paths,
                           struct study *study, struct study *old) {
    FOR_EACH (path, paths) {
        const char *refusal = attempt(use_evidence, &(struct evidence_use){use, study, path});
        bool fits_old = old && !attempt(use_evidence, &(struct evidence_use){use, old, path});
        if (refusal && !fits_old)
            fail("%s", refusal);
    }
}

static void add_evidence(const struct reading *reading, struct study *study, struct study *old) {
    offer_evidence(use_link_map, reading->line.values[OPTION_LINK_MAP], study, old);
    offer_evidence(use_debug_information, reading->line.values[OPTION_DSYM], study, old);
}

struct study *study_paths(const struct reading *reading, string_vector paths, enum detail detail) {
    struct study *study = study_build(reading, paths, detail);
    add_evidence(reading, study, NULL);
    return study;
}

struct study *study_with_old(const struct reading *reading, string_vector paths, const char *old,
                             struct snapshot *before) {
    struct study *study = study_build(reading, paths, DETAIL_FULL), *older = NULL;
    if (!is_pipe(old) && !is_saved_json(old))
        older = study_build(reading, (string_vector){&old, 1, 1}, DETAIL_FULL);
    add_evidence(reading, study, older);
    *before = older ? take_snapshot(older) : read_baseline(old);
    return study;
}
