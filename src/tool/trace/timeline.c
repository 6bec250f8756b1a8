#include "tool/trace/timeline.h"

#include "tool/support/map.h"
#include "tool/support/text.h"

struct reader {
    struct timeline *timeline;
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

static void read_record(struct reader *reader, struct trace_record record, const char *bytes) {
    struct timeline *timeline = reader->timeline;
    uint64_t moment = record.nanoseconds - timeline->recording.started;
    if (moment > reader->latest)
        reader->latest = moment;
    void **innermost = table_place_number(&reader->open_spans, record.thread);
    struct event *parent = *innermost;
    if (record.kind == TRACE_END) {
        if (parent) {
            parent->is_unfinished = false;
            end_span(parent, moment);
            *innermost = parent->parent;
        }
        return;
    }
    if (record.kind == TRACE_LAUNCHED) {
        timeline->launch_end = moment;
        return;
    }
    struct event *event = NEW(struct event);
    *event = (struct event){.kind = record.kind,
                            .thread = record.thread,
                            .start = moment,
                            .parent = parent,
                            .is_unfinished = is_span(record.kind)};
    const char *cursor = bytes + offsetof(struct trace_record, texts);
    event->name = take_text(&cursor, bytes + record.size);
    event->detail = take_text(&cursor, bytes + record.size);
    event->is_in_loading = record.kind == TRACE_ARRIVAL || record.kind == TRACE_TURN ||
                           (parent && parent->is_in_loading);
    event->load = parent && parent->kind != TRACE_LOAD ? parent->load : parent;
    if (event->load)
        APPEND(event->load->caused, event);
    if (is_span(record.kind))
        *innermost = event;
    APPEND(timeline->events, event);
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
    if (event->is_in_loading && !(event->parent && event->parent->is_in_loading))
        reader->timeline->loading += event->total;
    if (event->kind == TRACE_MAP) {
        image_named(reader, event->detail)->mapping += event->total;
    } else if (event->kind == TRACE_CATEGORIES) {
        image_named(reader, event->detail)->categories += event->total;
    } else if (event->kind == TRACE_LOAD) {
        struct image_times *image = image_named(reader, event->detail);
        image->loading += event->total;
        image->load_count++;
    }
}

static void note_endings(struct timeline *timeline) {
    int signal = timeline->recording.signal;
    const char *ending =
        signal ? format("was ended by signal %d (%s)", signal, strsignal(signal)) : "exited";
    bool is_told = false;
    FOR_EACH (event, timeline->events) {
        if (event->is_unfinished &&
            (event->kind == TRACE_LOAD || event->kind == TRACE_INITIALIZE)) {
            APPEND(timeline->notes, format("the program %s inside %s", ending, event->name));
            is_told = true;
        }
    }
    if (signal && !is_told)
        APPEND(timeline->notes, format("the program %s", ending));
}

struct timeline read_timeline(const char *program, struct recording recording) {
    struct timeline timeline = {.program = program, .recording = recording};
    struct reader reader = {.timeline = &timeline};
    struct trace_header header = *recording.header;
    bool is_full = header.used > recording.capacity;
    read_records(&reader, is_full ? recording.capacity : header.used);
    bool has_lost_events = is_full || reader.is_damaged;

    // Inner spans began later, and must end first. Where events were lost, so perhaps was the end.
    for (size_t i = timeline.events.count; i-- > 0;) {
        struct event *event = timeline.events.items[i];
        if (event->is_unfinished)
            end_span(event, has_lost_events ? reader.latest : recording.ended - recording.started);
        event->is_unfinished &= !has_lost_events;
    }
    FOR_EACH (event, timeline.events)
        add_to_sums(&reader, event);

    timeline.is_complete = timeline.events.count && !has_lost_events;
    if (timeline.events.count)
        timeline.runtime_start = timeline.events.items[0]->start;
    if (reader.is_damaged)
        APPEND(timeline.notes, "the program wrote over the trace buffer; later events are lost");
    else if (is_full)
        APPEND(timeline.notes, format("the %d MiB trace buffer filled up; later events are lost",
                                      TRACE_BUFFER_MIB));
    else if (!timeline.events.count)
        APPEND(timeline.notes,
               format("%s did not start Quince's runtime; link it with 'quince cc'", program));
    if (header.unheeded)
        APPEND(timeline.notes, format("only the first process was traced, and not %s",
                                      count_of(header.unheeded, "later one", "later ones")));
    note_endings(&timeline);
    return timeline;
}

event_vector events_of_kind(event_vector events, enum trace_kind kind) {
    event_vector chosen = {0};
    FOR_EACH (event, events)
        if (event->kind == kind)
            APPEND(chosen, event);
    return chosen;
}
