#include "tool/report/trace_print.h"

#include "tool/support/text.h"

static void note_untimed(string_vector *notes, const struct timeline *timeline) {
    string_vector images = {0};
    FOR_EACH (constructor, timeline->untimed)
        if (!images.count || !same(images.items[images.count - 1], path_name(constructor->image)))
            APPEND(images, path_name(constructor->image));
    if (images.count)
        APPEND(*notes, format("%s of %s ran before the runtime could time %s",
                              count_of(timeline->untimed.count, "initializer", "initializers"),
                              join(images, ", "), timeline->untimed.count == 1 ? "it" : "them"));
}

static void note_endings(string_vector *notes, const struct timeline *timeline) {
    int signal = timeline->recording.signal;
    const char *ending =
        signal ? format("was ended by signal %d (%s)", signal, strsignal(signal)) : "exited";
    bool is_told = false;
    FOR_EACH (event, timeline->events) {
        if (event->is_unfinished && (is_step(event->kind) || event->kind == TRACE_INITIALIZE)) {
            APPEND(*notes, format("the program %s inside %s", ending, event->name));
            is_told = true;
        }
    }
    if (signal && !is_told)
        APPEND(*notes, format("the program %s", ending));
}

string_vector trace_notes(const struct timeline *timeline) {
    string_vector notes = {0};
    if (timeline->is_overwritten)
        APPEND(notes, "the program wrote over the trace buffer; later events are lost");
    else if (timeline->is_full)
        APPEND(notes, format("the %d MiB trace buffer filled up; later events are lost",
                             TRACE_BUFFER_MIB));
    else if (!timeline->events.count)
        APPEND(notes, format("%s did not start Quince's runtime; link it with 'quince cc'",
                             timeline->program));
    FOR_EACH (problem, timeline->unread)
        APPEND(notes, format("initializers are left out: %s", problem));
    note_untimed(&notes, timeline);
    if (timeline->executables.count > 1)
        APPEND(notes, format("the process ran %s, one after another, and the sums cover them all",
                             join(timeline->executables, ", ")));
    if (timeline->later_processes)
        APPEND(notes, format("only the first process was traced, and not %s",
                             count_of(timeline->later_processes, "later one", "later ones")));
    note_endings(&notes, timeline);
    return notes;
}
