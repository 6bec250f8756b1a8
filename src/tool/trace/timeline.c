#include "tool/trace/timeline.h"

#include "tool/support/map.h"
#include "tool/support/text.h"

struct open_span {
    struct event *event; // Null for an initializer of the system's or the toolchain's.
    struct open_span *outer;
};

struct reader {
    struct timeline *timeline;
    struct constructors constructors;
    size_t program_start;    // The first event since the last exec.
    struct table open_spans; // From a thread to its innermost.
    struct table images;     // By path.
    uint64_t latest;
    bool is_damaged;
};

static void end_span(struct event *span, uint64_t moment) {
    span->total = moment > span->start ? moment - span->start : 0;
    // Until now `own` has summed the spans inside.
    span->own = span->total > span->own ? span->total - span->own : 0;
    if (span->parent)
        span->parent->own += span->total;
}

static const char *take_text(const char **cursor, const char *end) {
    size_t length = strnlen(*cursor, (size_t)(end - *cursor));
    const char *text = arena_copy(*cursor, length);
    *cursor += length + (*cursor + length < end);
    return text;
}

// Inner spans began later, and must end first.
static void end_open_spans(struct reader *reader, uint64_t moment, bool are_unfinished) {
    event_vector events = reader->timeline->events;
    for (size_t i = events.count; i-- > reader->program_start;) {
        struct event *event = events.items[i];
        if (event->is_unfinished)
            end_span(event, moment);
        event->is_unfinished &= are_unfinished;
    }
}

// An older runtime does not say when main begins, but only when the executable's turn is over.
static void end_program(struct reader *reader, uint64_t moment, bool are_spans_unfinished) {
    struct timeline *timeline = reader->timeline;
    end_open_spans(reader, moment, are_spans_unfinished);
    uint64_t main_start = timeline->executables.count ? timeline->main_start : timeline->launch_end;
    for (size_t i = reader->program_start; main_start && i < timeline->events.count; i++)
        timeline->events.items[i]->is_after_main = timeline->events.items[i]->start > main_start;
    reader->program_start = timeline->events.count;
    reader->open_spans = (struct table){0};
}

// Returns false for a record that is an event.
static bool read_mark(struct reader *reader, const struct event *mark) {
    struct timeline *timeline = reader->timeline;
    if (mark->kind == TRACE_LAUNCHED) {
        timeline->launch_end = mark->start;
    } else if (mark->kind == TRACE_MAIN) {
        timeline->main_start = mark->start;
    } else if (mark->kind == TRACE_IMAGE) {
        read_constructors(&reader->constructors, mark->detail, mark->name);
    } else if (mark->kind == TRACE_PROGRAM) {
        end_program(reader, mark->start, false);
        timeline->launch_end = timeline->main_start = 0;
        APPEND(timeline->executables, mark->detail);
    } else {
        return false;
    }
    return true;
}

// Returns false for one that is not the program's.
static bool name_constructor(struct reader *reader, struct event *event) {
    struct constructor *found = find_constructor(&reader->constructors, event->detail, event->name);
    if (found) {
        event->name = found->name;
        event->symbol = found->symbol;
        found->has_run = true;
    }
    return found;
}

static void add_event(struct timeline *timeline, struct event *event,
                      const struct open_span *open) {
    while (open && !open->event)
        open = open->outer;
    struct event *parent = event->parent = open ? open->event : NULL;
    event->is_in_loading = event->kind == TRACE_ARRIVAL || event->kind == TRACE_TURN ||
                           (parent && parent->is_in_loading);
    event->is_in_initializer =
        event->kind == TRACE_CONSTRUCTOR || (parent && parent->is_in_initializer);
    event->step = parent && !is_step(parent->kind) ? parent->step : parent;
    if (event->step)
        APPEND(event->step->caused, event);
    APPEND(timeline->events, event);
}

static void read_record(struct reader *reader, struct trace_record record, const char *bytes) {
    uint64_t moment = record.nanoseconds - reader->timeline->recording.started;
    if (moment > reader->latest)
        reader->latest = moment;
    struct open_span *open = table_get_number(&reader->open_spans, record.thread);
    if (record.kind == TRACE_END) {
        if (open && open->event) {
            open->event->is_unfinished = false;
            end_span(open->event, moment);
        }
        *table_place_number(&reader->open_spans, record.thread) = open ? open->outer : NULL;
        return;
    }
    struct event *event = NEW(struct event);
    *event = (struct event){.kind = record.kind,
                            .thread = record.thread,
                            .start = moment,
                            .is_unfinished = is_span(record.kind)};
    const char *cursor = bytes + offsetof(struct trace_record, texts);
    event->name = take_text(&cursor, bytes + record.size);
    event->detail = take_text(&cursor, bytes + record.size);
    if (read_mark(reader, event))
        return;
    bool is_shown = record.kind != TRACE_CONSTRUCTOR || name_constructor(reader, event);
    if (is_shown)
        add_event(reader->timeline, event, open);
    if (is_span(record.kind)) {
        struct open_span *inner = *table_place_number(&reader->open_spans, record.thread) =
            NEW(struct open_span);
        *inner = (struct open_span){is_shown ? event : NULL, open};
    }
}

static void read_records(struct reader *reader, size_t size) {
    const char *bytes = (const char *)(reader->timeline->recording.header + 1);
    struct trace_record record;
    for (size_t offset = 0; offset + sizeof record <= size;) {
        memcpy(&record, bytes + offset, sizeof record);
        if (record.size == 0) {
            offset += 8; // Claimed, but its writer got no further.
            continue;
        }
        if (record.size < sizeof record || record.size % 8 || record.size > size - offset ||
            record.kind >= TRACE_KIND_COUNT) {
            reader->is_damaged = true;
            return;
        }
        if (record.kind != TRACE_UNWRITTEN)
            read_record(reader, record, bytes + offset);
        offset += record.size;
    }
}

static struct image_times *image_named(struct reader *reader, const char *path) {
    void **place = table_place(&reader->images, path);
    if (!*place) {
        struct image_times *image = *place = NEW(struct image_times);
        image->path = path;
        APPEND(reader->timeline->images, image);
    }
    return *place;
}

static void add_to_sums(struct reader *reader, const struct event *event) {
    struct timeline *timeline = reader->timeline;
    if (event->is_in_loading)
        timeline->loading += event->own;
    else if (event->is_in_initializer)
        timeline->initializing += event->own;
    if ((event->is_in_loading || event->is_in_initializer) && !event->is_after_main)
        timeline->before_main += event->own;
    if (event->kind == TRACE_CONSTRUCTOR) {
        struct image_times *image = image_named(reader, event->detail);
        image->initializing += event->total;
        image->initializer_count++;
    } else if (event->kind == TRACE_MAP) {
        image_named(reader, event->detail)->mapping += event->total;
    } else if (event->kind == TRACE_CATEGORIES) {
        image_named(reader, event->detail)->categories += event->total;
    } else if (event->kind == TRACE_LOAD) {
        struct image_times *image = image_named(reader, event->detail);
        image->loading += event->total;
        image->load_count++;
    }
}

// Unless the run was whole, an initializer without an event may simply not have been reached.
static void find_untimed(struct reader *reader) {
    FOR_EACH (constructor, reader->constructors.all)
        if (!constructor->has_run)
            APPEND(reader->timeline->untimed, constructor);
}

struct timeline read_timeline(const char *program, struct recording recording) {
    struct timeline timeline = {.program = program, .recording = recording};
    struct reader reader = {.timeline = &timeline};
    struct trace_header header = *recording.header;
    bool is_full = header.used > recording.capacity;
    read_records(&reader, is_full ? recording.capacity : header.used);
    bool has_lost_events = is_full || reader.is_damaged;

    // Where events were lost, so perhaps was the end of a span.
    end_program(&reader, has_lost_events ? reader.latest : recording.ended - recording.started,
                !has_lost_events);
    FOR_EACH (event, timeline.events)
        add_to_sums(&reader, event);

    timeline.is_complete =
        timeline.events.count && !has_lost_events && !reader.constructors.unread.count;
    if (timeline.events.count)
        timeline.runtime_start = timeline.events.items[0]->start;
    timeline.is_overwritten = reader.is_damaged;
    timeline.is_full = is_full;
    timeline.unread = reader.constructors.unread;
    timeline.later_processes = header.unheeded;
    if (!has_lost_events && !recording.exit_status && timeline.main_start)
        find_untimed(&reader);
    return timeline;
}

bool is_within_load(const struct event *event) {
    const struct event *step = event->step;
    while (step && step->kind != TRACE_LOAD)
        step = step->step;
    return step;
}

event_vector events_of_kind(event_vector events, enum trace_kind kind) {
    event_vector chosen = {0};
    FOR_EACH (event, events)
        if (event->kind == kind)
            APPEND(chosen, event);
    return chosen;
}
