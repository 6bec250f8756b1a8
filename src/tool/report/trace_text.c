// The sorted tables.
#include "tool/report/layout.h"
#include "tool/report/trace_print.h"
#include "tool/support/text.h"

#include <stdlib.h>

enum { NAMES_IN_A_LINE = 6, ROWS_IN_A_TABLE = 15 };

static struct cell milliseconds(uint64_t nanoseconds) {
    return (struct cell){format("%10.3f", (double)nanoseconds / 1e6), PLAIN};
}

static struct cell heading(const char *text) {
    return (struct cell){text, DIM};
}

static struct cell number_heading(const char *text) {
    return heading(format("%10s", text));
}

static int larger_first(uint64_t a, uint64_t b) {
    return (a < b) - (a > b);
}

static int compare_events(const void *left, const void *right) {
    const struct event *a = *(struct event *const *)left, *b = *(struct event *const *)right;
    return a->total != b->total ? larger_first(a->total, b->total)
                                : larger_first(b->start, a->start);
}

static int compare_images(const void *left, const void *right) {
    const struct image_times *a = left, *b = right;
    return larger_first(a->mapping + a->categories + a->loading + a->initializing,
                        b->mapping + b->categories + b->loading + b->initializing);
}

static event_vector slowest_first(event_vector events) {
    if (events.count)
        qsort(events.items, events.count, sizeof *events.items, compare_events);
    return events;
}

// The first row is the heading.
static void put_table(const char *title, row_vector rows, bool is_whole) {
    if (rows.count < 2)
        return;
    size_t hidden =
        is_whole || rows.count - 1 <= ROWS_IN_A_TABLE ? 0 : rows.count - 1 - ROWS_IN_A_TABLE;
    rows.count -= hidden;
    begin_block();
    put_line(BOLD, title);
    put_rows("  ", rows);
    if (hidden)
        put_line(DIM, format("  and %zu more; -v lists them", hidden));
}

static void print_images(const struct timeline *timeline) {
    VECTOR(struct image_times) images = {0};
    FOR_EACH (image, timeline->images)
        APPEND(images, *image);
    if (images.count)
        qsort(images.items, images.count, sizeof *images.items, compare_images);
    row_vector rows = {0};
    APPEND(rows,
           {.cells = {number_heading("mapping"), number_heading("categories"),
                      number_heading("+load"), number_heading("initializers"), heading("image")}});
    FOR_EACH (image, images)
        APPEND(rows, {.cells = {milliseconds(image.mapping),
                                milliseconds(image.categories),
                                milliseconds(image.loading),
                                {format("%12.3f", (double)image.initializing / 1e6), PLAIN},
                                {path_name(image.path), CYAN}}});
    put_table("Images, in ms", rows, true);
}

static void add_caused(struct row *row, const struct event *step, enum trace_kind kind,
                       const char *verb, bool is_verbose) {
    event_vector events = slowest_first(events_of_kind(step->caused, kind));
    string_vector names = {0};
    FOR_EACH (event, events) {
        if (event_at == NAMES_IN_A_LINE && !is_verbose) {
            APPEND(names, format("and %zu more", events.count - NAMES_IN_A_LINE));
            break;
        }
        if (kind == TRACE_INITIALIZE || kind == TRACE_TURN)
            APPEND(names, format("%s (%.3f)", *event->name ? event->name : path_name(event->detail),
                                 (double)event->total / 1e6));
        else
            APPEND(names, event->name);
    }
    if (names.count)
        APPEND(row->details, format("%22s%s %s", "", verb, join(names, ", ")));
}

static struct row timed_row(const struct event *event) {
    struct cell name = {event->name, PLAIN};
    if (event->is_unfinished)
        name = (struct cell){format("%s (unfinished)", event->name), RED};
    return (struct row){.cells = {milliseconds(event->total),
                                  milliseconds(event->own),
                                  name,
                                  {path_name(event->detail), CYAN}}};
}

static void print_steps(const char *title, const char *kind, event_vector steps, bool is_verbose) {
    row_vector rows = {0};
    APPEND(rows, {.cells = {number_heading("total"), number_heading("own"), heading(kind),
                            heading("image")}});
    FOR_EACH (step, steps) {
        struct row row = timed_row(step);
        if (step->is_after_main)
            row.cells[4] = (struct cell){"after launch", DIM};
        add_caused(&row, step, TRACE_INITIALIZE, "called", is_verbose);
        add_caused(&row, step, TRACE_REALIZE, "realized", is_verbose);
        add_caused(&row, step, TRACE_SWIZZLE, "swizzled", is_verbose);
        add_caused(&row, step, TRACE_TURN, "opened", is_verbose);
        APPEND(rows, row);
    }
    put_table(title, rows, true);
}

static void print_other_initializes(const struct timeline *timeline, bool is_verbose) {
    event_vector events = slowest_first(events_of_kind(timeline->events, TRACE_INITIALIZE));
    row_vector rows = {0};
    APPEND(rows, {.cells = {number_heading("total"), number_heading("own"), heading("method")}});
    FOR_EACH (event, events)
        if (!event->step)
            APPEND(rows, timed_row(event));
    put_table("+initialize outside +load and initializers, in ms", rows, is_verbose);
}

static void print_replacements(const struct timeline *timeline, bool is_verbose) {
    row_vector rows = {0};
    APPEND(rows, {.cells = {heading("method"), heading("category")}});
    FOR_EACH (event, timeline->events)
        if (event->kind == TRACE_REPLACE)
            APPEND(rows, {.cells = {{event->name, PLAIN}, {event->detail, YELLOW}}});
    put_table("Replaced by categories", rows, is_verbose);
}

void print_trace_text(const struct timeline *timeline, bool is_verbose) {
    event_vector loads = slowest_first(events_of_kind(timeline->events, TRACE_LOAD));
    print_images(timeline);
    event_vector initializers = slowest_first(events_of_kind(timeline->events, TRACE_CONSTRUCTOR));
    print_steps("+load, in ms", "method", loads, is_verbose);
    print_steps("Initializers, in ms", "function", initializers, is_verbose);
    print_other_initializes(timeline, is_verbose);
    print_replacements(timeline, is_verbose);

    const char *summary = format("%.3f ms of loading: %s and %s", (double)timeline->loading / 1e6,
                                 count_of(timeline->images.count, "image", "images"),
                                 count_of(loads.count, "+load method", "+load methods"));
    if (initializers.count)
        summary = format("%s. %.3f ms in %s", summary, (double)timeline->initializing / 1e6,
                         count_of(initializers.count, "initializer", "initializers"));
    uint64_t launch_end = timeline->main_start ? timeline->main_start : timeline->launch_end;
    if (launch_end)
        summary = format("%s. Launch took %.3f ms, %.3f of them before the runtime started",
                         summary, (double)launch_end / 1e6, (double)timeline->runtime_start / 1e6);
    put_ending(trace_notes(timeline), BOLD,
               timeline->events.count ? format("%s.", summary) : "Nothing was recorded.");
}
