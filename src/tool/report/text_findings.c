// The commands that judge or explain: check, why and diff.
#include "tool/report/layout.h"
#include "tool/report/parts.h"
#include "tool/report/rule_text.h"
#include "tool/report/sentences.h"
#include "tool/report/text_print.h"
#include "tool/support/text.h"

enum { MOST_ROWS = 12 };

static void put_shortened(row_vector rows, size_t most, bool is_verbose) {
    size_t hidden = !is_verbose && rows.count > most ? rows.count - (most - 2) : 0;
    rows.count -= hidden;
    put_rows("  ", rows);
    if (hidden)
        put_line(DIM, format("  and %zu more; -v lists all", hidden));
}

static const char *detailed_place(struct location image, bool with_path) {
    if (with_path && !image.is_object)
        image.name = image.path;
    if (with_path && same(image.owner, path_name(image.path)))
        image.owner = image.name;
    const char *place = with_path && image.is_object ? image.path : place_text(image);
    return image.source ? format("%s, %s", place, source_text(image)) : place;
}

static void put_contenders(contender_vector contenders, bool is_settled) {
    row_vector rows = {0};
    FOR_EACH (contender, contenders) {
        struct cell role = {"shadowed", DIM};
        if (!contender_at)
            role =
                is_settled ? (struct cell){"winner  ", GREEN} : (struct cell){"likely  ", YELLOW};
        const char *place =
            detailed_place(contender.image, same(contender.label, contender.image.name));
        APPEND(rows, (struct row){.cells = {role,
                                            {contender.label, PLAIN},
                                            {same(place, contender.label) ? "" : place, DIM}}});
    }
    put_rows("  ", rows);
}

static void put_title(const struct study *study, struct finding_group group) {
    static const enum style styles[] = {
        [SEVERITY_NOTE] = CYAN, [SEVERITY_WARNING] = YELLOW, [SEVERITY_ERROR] = RED};
    struct finding first = group.findings.items[0];
    bool names_process = study->launches.count > 1;
    FOR_EACH (finding, group.findings)
        names_process &= same(finding.process, first.process);
    begin_block();
    put(styles[group.severity], format("%s: ", severity_name(group.severity)));
    put(BOLD, group.cause ? group.cause : first.name);
    put_line(DIM, format("  [%s]%s", group.cause ? tally_by_rule(group.findings) : first.rule->name,
                         names_process ? format(" in %s", first.process) : ""));
}

static const char *distinction(struct finding finding) {
    if (finding.swizzlers.count)
        return format("%s%s", finding.swizzlers.count == 1 ? "copies of " : "",
                      list_of_names(finding.swizzlers));
    const char *contest = contest_text(finding);
    const char *what =
        finding.contenders.count ? finding.contenders.items[0].label : finding.image.name;
    what = contest ? contest : what;
    return finding.image.source ? format("%s, %s", what, source_text(finding.image)) : what;
}

static void put_members(finding_vector findings, bool is_verbose) {
    row_vector rows = {0};
    FOR_EACH (finding, findings) {
        const char *detail = distinction(finding);
        APPEND(rows, (struct row){.cells = {{finding.name, PLAIN},
                                            {same(detail, finding.name) ? "" : detail, DIM}}});
    }
    put_shortened(rows, MOST_ROWS, is_verbose);
}

// Copies differ only in their names, and the same file wins for all of one rule.
static void put_copies(finding_vector findings, bool is_verbose) {
    for (size_t next = 0; next < findings.count;) {
        struct finding first = findings.items[next];
        string_vector names = {0};
        for (; next < findings.count && findings.items[next].rule == first.rule; next++)
            APPEND(names, findings.items[next].name);
        struct location winner = first.contenders.items[0].image;
        put_paragraph(DIM, "  names     ", is_verbose ? join(names, ", ") : list_of_names(names));
        put_paragraph(first.is_settled ? GREEN : YELLOW,
                      first.is_settled ? "  winner    " : "  likely    ",
                      winner.archive ? winner.archive : winner.path);
    }
}

static void print_group(const struct study *study, struct finding_group group, bool is_verbose) {
    struct finding first = group.findings.items[0];
    put_title(study, group);
    if (group.cause && first.cause.kind == FACT_CAUSE_COPIES)
        put_copies(group.findings, is_verbose);
    else if (group.cause)
        put_members(group.findings, is_verbose);
    else if (first.contenders.count)
        put_contenders(first.contenders, first.is_settled);
    else
        put_paragraph(DIM, "  in        ", detailed_place(first.image, true));

    // Where each has a reason of its own, the cause speaks for them all. For copies it is the
    // first reason, about their classes, that matters.
    finding_vector telling = group.findings;
    if (first.cause.kind == FACT_CAUSE_COPIES && !is_verbose)
        telling.count = 1;
    string_vector reasons = distinct_texts(telling, reason_text);
    if (is_verbose || reasons.count == 1)
        FOR_EACH (reason, reasons)
            put_paragraph(DIM, "  why       ", reason);
    string_vector fixes = distinct_texts(telling, advice_text);
    FOR_EACH (fix, fixes)
        put_paragraph(DIM, "  fix       ", fix);
}

static void print_section(const char *heading, row_vector rows, size_t most, bool is_verbose) {
    if (!rows.count)
        return;
    begin_block();
    put_line(CYAN, heading);
    put_shortened(rows, most, is_verbose);
}

static void print_review(const struct study *study, finding_vector open, finding_vector accepted,
                         bool is_verbose) {
    finding_groups groups = group_findings(open);
    FOR_EACH (group, groups)
        print_group(study, group, is_verbose);

    row_vector rows = {0};
    owner_tallies owners = tally_by_owner(open);
    FOR_EACH (owner, owners)
        APPEND(rows,
               (struct row){.cells = {{owner.name, PLAIN}, {tally_by_rule(owner.findings), DIM}}});
    if (groups.count > 1 && owners.count > 1)
        print_section("By owner:", rows, SIZE_MAX, is_verbose);

    rows = (row_vector){0};
    FOR_EACH (finding, accepted)
        APPEND(rows, (struct row){.cells = {{finding.name, PLAIN},
                                            {finding.rule->name, DIM},
                                            {finding.accepted_because, DIM}}});
    print_section("Accepted:", rows, MOST_ROWS, is_verbose);
}

void print_findings(const struct study *study, const struct review *review, bool is_verbose) {
    print_review(study, review->open, review->accepted, is_verbose);
    put_ending(review_notes(study, review), review->open.count ? BOLD : GREEN,
               review_summary(review));
}

void print_answers(const struct study *study, answer_vector answers) {
    FOR_EACH (answer, answers) {
        begin_block();
        if (study->launches.count > 1)
            put_line(CYAN, format("Process %s", answer.process));
        put_line(BOLD, sentence(answer.headline));
        put_contenders(contenders_of(answer.definitions), !answer.is_unsettled);
        FOR_EACH (statement, answer.statements)
            put_paragraph(statement.is_inferred ? YELLOW : GREEN,
                          statement.is_inferred ? "  inferred  " : "  certain   ",
                          sentence(statement));
        if (answer.advice.kind)
            put_paragraph(CYAN, "  next      ", sentence(answer.advice));
    }
    string_vector notes = input_notes(study);
    if (notes.count)
        begin_block();
    FOR_EACH (note, notes)
        put_paragraph(DIM, "note: ", note);
}

static enum style change_style(enum change_kind kind) {
    if (kind == CHANGE_ADDED)
        return RED;
    return kind == CHANGE_REMOVED ? GREEN : YELLOW;
}

void print_changes(const struct changes *changes, bool is_verbose) {
    enum { MOST_CHANGES = 100 };
    change_sections sections = list_change_sections(changes);
    FOR_EACH (section, sections) {
        row_vector rows = {0};
        FOR_EACH (row, section.rows)
            APPEND(rows, (struct row){.cells = {{change_word(row.kind), change_style(row.kind)},
                                                {row.name, PLAIN},
                                                {row.place, DIM},
                                                {row.remark, DIM}}});
        print_section(section.heading, rows, MOST_CHANGES, is_verbose);
    }
    print_review(changes->study, added_findings(changes), changes->review.accepted, is_verbose);
    put_ending(change_notes(changes), BOLD, changes_summary(changes));
}
