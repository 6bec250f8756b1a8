// The commands that judge or explain: check, why and diff.
#include "tool/report/layout.h"
#include "tool/report/text.h"
#include "tool/support/text.h"

static enum style severity_style(enum severity severity) {
    return severity == SEVERITY_ERROR ? RED : severity == SEVERITY_WARNING ? YELLOW : CYAN;
}

static struct row contender_row(size_t index, bool is_settled, const char *label,
                                struct location image) {
    struct cell role = {"shadowed", DIM};
    if (!index)
        role = is_settled ? (struct cell){"winner  ", GREEN} : (struct cell){"likely  ", YELLOW};
    return (struct row){
        .cells = {role, {label, PLAIN}, {same(label, image.name) ? image.path : image.name, DIM}}};
}

static void print_finding(const struct study *study, struct finding finding) {
    begin_block();
    put(severity_style(finding.rule->severity),
        format("%s: ", severity_name(finding.rule->severity)));
    put(BOLD, finding.name);
    put_line(DIM, format("  [%s]%s", finding.rule->name,
                         study->launches.count > 1 ? format(" in %s", finding.process) : ""));
    row_vector rows = {0};
    FOR_EACH (contender, finding.contenders)
        APPEND(rows,
               contender_row(contender_at, finding.is_settled, contender.label, contender.image));
    put_rows("  ", rows);
    if (!rows.count)
        put_paragraph(DIM, "  in        ", finding.image.path);
    put_paragraph(DIM, "  why       ", finding.reason);
    put_paragraph(DIM, "  fix       ", finding.advice);
}

void print_findings(const struct study *study, finding_vector findings) {
    size_t counts[RULE_COUNT] = {0};
    FOR_EACH (finding, findings) {
        print_finding(study, finding);
        counts[finding.rule - rules]++;
    }
    string_vector parts = {0};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (counts[id])
            APPEND(parts, format("%zu %s", counts[id], rules[id].name));
    if (findings.count)
        put_ending(
            study->notes, BOLD,
            format("%s: %s", count_of(findings.count, "finding", "findings"), join(parts, ", ")));
    else
        put_ending(study->notes, GREEN, "No findings");
}

void print_answers(const struct study *study, answer_vector answers) {
    FOR_EACH (answer, answers) {
        begin_block();
        if (study->launches.count > 1)
            put_line(CYAN, format("Process %s", answer.process));
        put_line(BOLD, answer.headline);
        row_vector rows = {0};
        FOR_EACH (definition, answer.definitions)
            APPEND(rows, contender_row(definition_at, !answer.is_unsettled, definition.label,
                                       definition.image));
        put_rows("  ", rows);
        FOR_EACH (statement, answer.statements)
            put_paragraph(statement.is_certain ? GREEN : YELLOW,
                          statement.is_certain ? "  certain   " : "  inferred  ", statement.text);
        if (answer.advice)
            put_paragraph(CYAN, "  next      ", answer.advice);
    }
    if (study->notes.count)
        begin_block();
    FOR_EACH (note, study->notes)
        put_paragraph(DIM, "note: ", note);
}

static void add_change(row_vector *rows, bool is_added, const char *name, const char *remark) {
    struct cell sign = is_added ? (struct cell){"added", RED} : (struct cell){"removed", GREEN};
    APPEND(*rows, (struct row){.cells = {sign, {name, PLAIN}, {remark, DIM}}});
}

static void print_section(const char *heading, row_vector rows) {
    if (!rows.count)
        return;
    begin_block();
    put_line(CYAN, heading);
    put_rows("  ", rows);
}

static const char *tally(const char *what, size_t added, size_t removed) {
    return format("%s: %zu added, %zu removed", what, added, removed);
}

void print_changes(const struct study *study, const struct changes *changes) {
    row_vector loads = {0}, categories = {0}, findings = {0};
    FOR_EACH (load, changes->added_loads)
        add_change(&loads, true, load.name,
                   load.category || !load.origin || same(load.origin, load.class_name)
                       ? load.image.name
                       : format("%s, merged from %s", load.image.name, load.origin));
    FOR_EACH (load, changes->removed_loads)
        add_change(&loads, false, load.name, load.image.name);
    FOR_EACH (move, changes->moved_loads)
        APPEND(loads,
               (struct row){.cells = {{"moved", DIM},
                                      {move.to.name, PLAIN},
                                      {format("was %s; merging only", move.from.name), DIM}}});
    FOR_EACH (entry, changes->added_categories)
        add_change(&categories, true, source_label(entry.class_name, entry.name), entry.image.name);
    FOR_EACH (entry, changes->removed_categories)
        add_change(&categories, false, source_label(entry.class_name, entry.name),
                   entry.image.name);
    FOR_EACH (finding, changes->added_findings)
        add_change(&findings, true, finding.name, finding.rule->name);
    FOR_EACH (finding, changes->removed_findings)
        add_change(&findings, false, finding.name, finding.rule->name);
    print_section("+load methods", loads);
    print_section("Categories", categories);
    print_section("Findings", findings);
    FOR_EACH (finding, changes->added_findings)
        print_finding(study, finding);

    string_vector parts = {0};
    if (changes->compares_loads)
        APPEND(parts,
               tally("+load methods", changes->added_loads.count, changes->removed_loads.count));
    if (changes->compares_categories)
        APPEND(parts, tally("categories", changes->added_categories.count,
                            changes->removed_categories.count));
    if (changes->compares_findings)
        APPEND(parts,
               tally("findings", changes->added_findings.count, changes->removed_findings.count));
    put_ending(study->notes, BOLD, join(parts, "; "));
}
