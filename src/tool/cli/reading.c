#include "tool/cli/reading.h"

#include "tool/cli/help.h"
#include "tool/container/files.h"
#include "tool/report/saved.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

enum option_code {
    FORMAT = 256,
    ARCH,
    LINKER,
    LINKER_FLAG,
    ALL,
    MAX,
    IGNORE,
    FAIL_ON,
    BASELINE,
    TRACE
};

static const struct option all_options[] = {
    {"format", required_argument, NULL, FORMAT},
    {"arch", required_argument, NULL, ARCH},
    {"linker", required_argument, NULL, LINKER},
    {"linker-flag", required_argument, NULL, LINKER_FLAG},
    {"all", no_argument, NULL, ALL},
    {"max", required_argument, NULL, MAX},
    {"ignore", required_argument, NULL, IGNORE},
    {"fail-on", required_argument, NULL, FAIL_ON},
    {"baseline", required_argument, NULL, BASELINE},
    {"trace", required_argument, NULL, TRACE},
    {"output", required_argument, NULL, 'o'},
    {"verbose", no_argument, NULL, 'v'},
};

string_vector option_values(const struct command *command, const char *option) {
    string_vector values = {0};
    if (same(option, "--format") && strstr(command->options, "chrome"))
        return split("text json chrome", " ");
    if (same(option, "--format"))
        return split(strstr(command->options, "sarif") ? "text json sarif" : "text json", " ");
    if (same(option, "--linker"))
        return split("none ld64 lld", " ");
    if (same(option, "--fail-on"))
        return split("note warning error", " ");
    if (same(option, "--arch")) // Only the usual ones.
        return split("arm64 arm64e x86_64 armv7 i386", " ");
    for (enum rule_id id = 0; same(option, "--ignore") && id < RULE_COUNT; id++)
        APPEND(values, rules[id].name);
    return values;
}

static size_t choose(const struct command *command, const char *option, const char *word) {
    string_vector choices = option_values(command, option);
    struct suggestion suggestion = {.typed = word};
    FOR_EACH (choice, choices) {
        if (same(choice, word))
            return choice_at;
        suggestion_offer(&suggestion, choice);
    }
    fail("%s takes one of %s, not '%s'%s", option, join(choices, ", "), word,
         suggestion_text(&suggestion));
}

static long parse_budget(const char *text) {
    char *end;
    errno = 0;
    long budget = strtol(text, &end, 10);
    if (end == text || *end || errno || budget < 0)
        fail("--max takes a whole number that is not negative, not '%s'", text);
    return budget;
}

static void ignore_rules(struct reading *reading, const struct command *command, const char *list) {
    string_vector words = split(list, ",");
    FOR_EACH (word, words)
        reading->ignored[choose(command, "--ignore", word)] = true;
}

static void take_option(struct reading *reading, const struct command *command, int code,
                        const char *value) {
    switch (code) {
    case FORMAT:
        reading->format = choose(command, "--format", value);
        break;
    case ARCH:
        reading->architecture = value;
        break;
    case LINKER:
        reading->link.linker = LINKER_NONE + choose(command, "--linker", value);
        break;
    case LINKER_FLAG:
        if (!apply_linker_flag(&reading->link, value))
            fail(
                "--linker-flag takes -[no_]objc_category_merging, -[no_]objc_relative_method_lists,"
                " -execute or -dylib, not '%s'",
                value);
        break;
    case ALL:
        reading->with_system = true;
        break;
    case MAX:
        reading->budget = parse_budget(value);
        break;
    case IGNORE:
        ignore_rules(reading, command, value);
        break;
    case FAIL_ON:
        reading->fail_on = choose(command, "--fail-on", value);
        break;
    case BASELINE:
        reading->baseline = value;
        break;
    case TRACE:
        reading->trace = value;
        break;
    case 'o':
        reading->output = value;
        break;
    default:
        reading->is_verbose = true;
    }
}

static _Noreturn void reject_option(const struct command *command, const struct option *options,
                                    const char *word) {
    struct suggestion suggestion = {.typed = arena_copy(word, strcspn(word, "="))};
    for (; options->name; options++)
        suggestion_offer(&suggestion, format("--%s", options->name));
    if (same(suggestion.best, suggestion.typed))
        fail("%s takes no value", suggestion.typed);
    fail("%s has no option '%s'%s", command->name, suggestion.typed,
         suggestion.best ? suggestion_text(&suggestion)
                         : format("; see 'quince %s --help'", command->name));
}

struct reading parse_reading(const struct command *command, int argc, char **argv,
                             size_t least_arguments) {
    struct option options[COUNT_OF(all_options) + 2] = {{"help", no_argument, NULL, 'h'}};
    string_vector names = option_names(command);
    for (size_t index = 0, count = 1; index < COUNT_OF(all_options); index++)
        if (contains(names, format("--%s", all_options[index].name)))
            options[count++] = all_options[index];

    struct reading reading = {.budget = -1};
    // The '-' hands over the other arguments in their order, and the ':' keeps getopt quiet.
    const char *letters = contains(names, "-v") ? "-:ho:v" : "-:ho:";
    for (int code, at = 1; (code = getopt_long(argc, argv, letters, options, NULL)) != -1;
         at = optind) {
        if (code == 1) {
            APPEND(reading.paths, optarg);
        } else if (code == 'h') {
            print_command_help(command);
            exit(EXIT_CLEAN);
        } else if (code == ':') {
            fail("%s needs a value", argv[at]);
        } else if (code == '?') {
            reject_option(command, options, argv[at]);
        } else {
            take_option(&reading, command, code, optarg);
        }
    }
    for (; optind < argc; optind++)
        APPEND(reading.paths, argv[optind]);
    if (reading.paths.count < least_arguments)
        fail("usage: quince %s %s", command->name, command->arguments);
    struct link_options link = reading.link;
    if (link.linker <= LINKER_NONE && (link.merging || link.relative_lists || link.executable))
        fail("--linker-flag needs --linker ld64 or --linker lld");
    keep_json_in_arena();
    return reading;
}

struct study *study_paths(const struct reading *reading, string_vector paths, enum detail detail) {
    FOR_EACH (path, paths)
        if (is_saved_json(path))
            fail("%s: JSON is not a build; a baseline comes first, as in 'quince diff BASELINE "
                 "BUILD'",
                 path);
    struct study *study =
        study_program(read_program(paths, reading->architecture, detail), reading->link);
    if (reading->link.linker != LINKER_UNSTATED && !study->is_predicted)
        APPEND(study->notes, format("--linker has no effect on %s, which is already linked.",
                                    study->launches.items[0]->process->name));
    return study;
}

struct changes changes_since(const struct reading *reading, const char *old, struct study *study,
                             const struct snapshot *snapshot) {
    struct snapshot before =
        is_pipe(old) || is_saved_json(old)
            ? read_baseline(old)
            : take_snapshot(study_paths(reading, (string_vector){&old, 1, 1}, DETAIL_FULL));
    const char *architecture = study->program->architecture;
    if (before.architecture && !same(before.architecture, architecture))
        APPEND(study->notes, format("This compares %s code with %s's %s code.", architecture,
                                    path_name(old), before.architecture));
    struct changes changes = compare(&before, snapshot);
    changes.added_findings = without_ignored(reading, changes.added_findings);
    changes.removed_findings = without_ignored(reading, changes.removed_findings);
    return changes;
}

finding_vector without_ignored(const struct reading *reading, finding_vector findings) {
    finding_vector kept = {0};
    FOR_EACH (finding, findings)
        if (!reading->ignored[finding.rule - rules])
            APPEND(kept, finding);
    return kept;
}

bool any_fails(const struct reading *reading, finding_vector findings) {
    FOR_EACH (finding, findings)
        if (finding.rule->severity >= reading->fail_on)
            return true;
    return false;
}
