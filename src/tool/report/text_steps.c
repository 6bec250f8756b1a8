// `quince loads` as text.
#include "tool/report/layout.h"
#include "tool/report/summaries.h"
#include "tool/report/text_print.h"
#include "tool/support/text.h"

static const char *remarks_on(const struct step_facts *step) {
    string_vector remarks = {0};
    if (merged_from(step))
        APPEND(remarks, format("merged from %s", merged_from(step)));
    if (step->is_after_main)
        APPEND(remarks, "when its image is opened");
    return join(remarks, ", ");
}

static struct row step_row(const struct step_facts *step, int digits) {
    const char *source = source_text(step->image);
    const char *name =
        step->kind == STEP_LOAD ? step->name : format("initializer %s", step_text(step));
    return (struct row){.cells = {{format("%*zu", digits, step->position), DIM},
                                  {name, BOLD},
                                  {place_text(step->image), DIM},
                                  {source ? source : "", DIM},
                                  {remarks_on(step), YELLOW}}};
}

static void print_owners(step_vector steps) {
    share_vector shares = shares_by_owner(steps);
    if (shares.count < 2)
        return;
    row_vector rows = {0};
    FOR_EACH (share, shares) {
        struct row row = {.cells = {{share.owner, PLAIN}}};
        for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
            row.cells[1 + kind].text =
                share.counts[kind] ? count_of_steps(share.counts[kind], kind) : "";
        APPEND(rows, row);
    }
    begin_block();
    put_line(CYAN, "By owner:");
    put_rows("  ", rows);
}

static void print_nonlazy_without_load(struct study *study) {
    step_vector entries = list_nonlazy_without_load(study);
    row_vector rows = {0};
    FOR_EACH (entry, entries)
        APPEND(rows, (struct row){.cells = {{entry.name, PLAIN}, {entry.image.name, DIM}}});
    if (!rows.count)
        return;
    begin_block();
    put_line(CYAN, "Non-lazy without +load, so realized at launch all the same:");
    put_rows("  ", rows);
}

void print_steps(struct study *study, step_vector steps, struct budget budget,
                 const string_vector *details) {
    int digits = (int)strlen(format("%zu", steps.count));
    for (size_t next = 0; next < steps.count;) {
        step_vector own = {.items = steps.items + next};
        row_vector rows = {0};
        for (; next < steps.count && steps.items[next].process == own.items[0].process; next++) {
            struct row row = step_row(&own.items[own.count++], digits);
            if (details)
                row.details = details[next];
            APPEND(rows, row);
        }
        put_process_heading(study, own.items[0].process);
        put_rows("", rows);
        print_owners(own);
    }
    print_nonlazy_without_load(study);
    put_ending(input_notes(study), is_over_budget(study, steps, budget) ? RED : BOLD,
               steps_summary(study, steps, budget));
}
