#include "tool/report/markdown.h"

#include "tool/analysis/demangle.h"
#include "tool/report/parts.h"
#include "tool/report/rule_text.h"
#include "tool/report/sentences.h"
#include "tool/support/text.h"

// These keep a comment readable, and far below GitHub's limit of 65,536 characters.
enum { MOST_ROWS = 15, MOST_GROUPS = 10, LONGEST_CODE = 120, LONGEST_TEXT = 500 };

static const char *shortened(const char *text, size_t longest) {
    text = printable(with_swift_names(text));
    if (strlen(text) <= longest)
        return text;
    while ((text[longest] & 0xc0) == 0x80)
        longest--;
    return format("%.*s...", (int)longest, text);
}

// Within code only a backtick and, in a table, a bar mean anything. Neither belongs in a name, so
// both are spelled as control characters are; but lld's "A|B" is common enough to keep its look.
const char *markdown_code(const char *text) {
    text = shortened(text, LONGEST_CODE);
    char *safe = NEW_ARRAY(char, 4 * strlen(text) + 1), *end = safe;
    for (; *text; text++) {
        if (*text == '`')
            end = stpcpy(end, "\\x60");
        else if (*text == '|')
            end = stpcpy(end, "\xe2\x88\xa3"); // U+2223, a bar that divides no cells.
        else
            *end++ = *text;
    }
    return *safe ? format("`%s`", safe) : "";
}

const char *markdown_text(const char *text) {
    text = shortened(text, LONGEST_TEXT);
    char *safe = NEW_ARRAY(char, sizeof "@&#8203;" * strlen(text) + 1), *end = safe;
    for (const char *at = text; *at; at++) {
        bool starts_link =
            after(at, "://") || (*at == '.' && at - text >= 3 && after(at - 3, "www"));
        if (strchr("\\`*_[]<>|~&$!", *at) || starts_link)
            *end++ = '\\';
        *end++ = *at;
        if (*at == '@' || *at == '#') // No escape stops a mention, but a space of no width does.
            end = stpcpy(end, "&#8203;");
    }
    return safe;
}

void put_markdown_title(const char *command, const char *outcome, const char *summary) {
    printf("### Quince %s%s%s\n\n%s.\n", command, *outcome ? ": " : "", outcome,
           markdown_text(summary));
}

void put_markdown_table(const char *columns, string_vector rows) {
    if (!rows.count)
        return;
    printf("\n| %s |\n|---|", columns);
    for (const char *bar = columns; (bar = strchr(bar + 1, '|'));)
        fputs("---|", stdout);
    putchar('\n');
    FOR_EACH (row, rows)
        if (row_at < MOST_ROWS)
            printf("| %s |\n", row);
    if (rows.count > MOST_ROWS)
        printf("\nAnd %zu more.\n", rows.count - MOST_ROWS);
}

static void put_bullets(string_vector lines) {
    FOR_EACH (line, lines)
        if (line_at < MOST_ROWS)
            printf("- %s\n", line);
    if (lines.count > MOST_ROWS)
        printf("- And %zu more.\n", lines.count - MOST_ROWS);
}

static void begin_details(const char *title) {
    printf("\n<details><summary>%s</summary>\n", title);
}

static void end_details(void) {
    puts("\n</details>");
}

void put_markdown_notes(string_vector notes) {
    if (!notes.count)
        return;
    string_vector lines = {0};
    for (size_t index = notes.count; index--;) // Those of the gate come last, and matter most.
        APPEND(lines, markdown_text(notes.items[index]));
    begin_details(count_of(notes.count, "note", "notes"));
    putchar('\n');
    put_bullets(lines);
    end_details();
}

static const char *owner_cell(const struct study *study, const char *owner, const char *process) {
    return study->launches.count > 1
               ? format("%s in %s", markdown_code(owner), markdown_code(process))
               : markdown_code(owner);
}

void print_steps_markdown(struct study *study, step_vector steps, struct budget budget) {
    const char *outcome = "";
    if (has_limit(budget))
        outcome = is_over_budget(study, steps, budget) ? "failed" : "passed";
    put_markdown_title("loads", outcome, steps_summary(study, steps, budget));
    string_vector owners = {0}, rows = {0};
    share_vector shares = shares_by_owner(steps);
    FOR_EACH (share, shares)
        APPEND(owners, format("%s | %zu | %zu", owner_cell(study, share.owner, share.process),
                              share.counts[STEP_LOAD], share.counts[STEP_INITIALIZER]));
    put_markdown_table("Owner | +load methods | Initializers", owners);
    FOR_EACH_ITEM (step, steps)
        APPEND(rows, format("%zu | %s | %s", step->position, markdown_code(step_text(step)),
                            owner_cell(study, step->image.owner, step->process)));
    if (rows.count) {
        begin_details("In running order");
        put_markdown_table("Step | Name | Owner", rows);
        end_details();
    }
    put_markdown_notes(input_notes(study));
}

static const char *group_line(struct finding_group group) {
    struct finding first = group.findings.items[0];
    const char *severity = severity_name(group.severity),
               *advice = markdown_text(advice_text(first));
    if (group.cause) {
        string_vector names = {0};
        FOR_EACH (finding, group.findings) {
            const char *name = markdown_code(finding.name), *owners = join(finding.swizzlers, ", ");
            APPEND(names, *owners ? format("%s (%s)", name, markdown_text(owners)) : name);
        }
        return format("**%s** (%s) %s %s. %s", severity, tally_by_rule(group.findings),
                      markdown_text(group.cause), list_of_names(names), advice);
    }
    const char *contest = contest_text(first), *source = source_text(first.image);
    return format("**%s** (%s) %s in %s%s: %s%s %s", severity, first.rule->name,
                  markdown_code(first.name), markdown_code(first.image.owner),
                  source ? format(" at %s", markdown_code(source)) : "",
                  contest ? format("%s. ", markdown_text(contest)) : "",
                  markdown_text(reason_text(first)), advice);
}

static void put_findings(finding_vector open, finding_vector accepted) {
    finding_groups groups = group_findings(open);
    if (groups.count)
        putchar('\n');
    FOR_EACH (group, groups)
        if (group_at < MOST_GROUPS)
            printf("- %s\n", group_line(group));
    if (groups.count > MOST_GROUPS)
        printf("- And %zu more.\n", groups.count - MOST_GROUPS);
    if (!accepted.count)
        return;
    string_vector rows = {0};
    FOR_EACH (finding, accepted)
        APPEND(rows, format("%s | %s | %s", finding.rule->name, markdown_code(finding.name),
                            markdown_text(finding.accepted_because)));
    begin_details("Accepted");
    put_markdown_table("Rule | Name | Reason", rows);
    end_details();
}

void print_findings_markdown(const struct study *study, const struct review *review) {
    put_markdown_title("check", review_fails(review) ? "failed" : "passed", review_summary(review));
    put_findings(review->open, review->accepted);
    put_markdown_notes(review_notes(study, review));
}

void print_changes_markdown(const struct changes *changes) {
    put_markdown_title("diff", review_fails(&changes->review) ? "failed" : "passed",
                       changes_summary(changes));
    change_sections sections = list_change_sections(changes);
    FOR_EACH (section, sections) {
        string_vector rows = {0};
        FOR_EACH (row, section.rows)
            APPEND(rows, format("%s | %s | %s", change_word(row.kind), markdown_code(row.name),
                                format("%s%s%s", markdown_code(row.place),
                                       *row.place && *row.remark ? ", " : "",
                                       markdown_text(row.remark))));
        put_markdown_table(format("Change | %s | Details", section.heading), rows);
    }
    put_findings(added_findings(changes), changes->review.accepted);
    put_markdown_notes(change_notes(changes));
}
