// Puts a trace's times beside the steps that the files predict, if it is a trace of that program.
#include "tool/report/html_data.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static const enum part_id traced_parts[] = {PART_LOADS, PART_INITIALIZERS};

struct tally {
    size_t agreeing, differing;
};

struct match {
    const struct saved_trace *trace;
    const struct process *process;
    const char *root;      // The trace's name for that process's first image.
    struct table images;   // The keys of the process's images.
    struct tally all, own; // Of steps: in all those images, and in the first.
    json_t *only_traced;   // Events without a step, such as a plug-in's.
};

static const struct image *root_of(const struct process *process) {
    return process->modules.items[0]->image;
}

static const char *key_of(const char *image_name) {
    return comparable(image_key(NULL, image_name));
}

// The process whose first image ran. Null if none did, going by their names.
static const struct process *traced_process(const struct study *study,
                                            const struct saved_trace *trace) {
    FOR_EACH (launch, study->launches)
        FOR_EACH (name, trace->images)
            if (same(key_of(name), key_of(root_of(launch->process)->name)))
                return launch->process;
    return NULL;
}

static void count_step(struct match *match, bool is_own, bool agrees) {
    match->all.agreeing += agrees;
    match->all.differing += !agrees;
    match->own.agreeing += is_own && agrees;
    match->own.differing += is_own && !agrees;
}

static void match_part(struct match *match, json_t *data, const struct snapshot *build,
                       enum part_id id) {
    const struct saved_trace *trace = match->trace;
    const json_t *events = json_object_get(trace->document, parts[id].name);
    struct pairing pairing =
        pair_up(&(struct snapshot){.main_process = match->root}, trace->steps[id],
                &(struct snapshot){.main_process = match->process->name}, build->parts[id],
                parts[id].rounds);
    FOR_EACH (entry, build->parts[id]) {
        const struct entry *partner = pairing.new.partners[entry_at];
        const struct step_facts *step = entry.item;
        bool is_own =
            entry.image.is_object || same(entry.image.path, root_of(match->process)->path);
        if (partner)
            set_field(json_array_get(json_object_get(data, parts[id].name), entry_at), "traced",
                      json_array_get(events, partner - trace->steps[id].items));
        bool was_due = events && trace->reached_main && !step->is_after_main &&
                       same(entry.process, match->process->name);
        if (partner ? !same(entry.name, UNNAMED) : was_due)
            count_step(match, is_own, partner);
    }
    FOR_EACH (entry, trace->steps[id]) {
        if (pairing.old.partners[entry_at])
            continue;
        json_t *object = add_named(match->only_traced, entry.name);
        add_location(object, entry.image);
        set_field(object, "part", text_json(parts[id].name));
        set_field(object, "traced", json_array_get(events, entry_at));
        bool is_own = same(entry.image.name, match->root);
        if (is_own || table_get(&match->images, key_of(entry.image.name)))
            count_step(match, is_own, false);
    }
}

// A renamed copy is taken if its steps are the same. A later build is taken if some of them are.
static void refuse_another_program(const struct match *match, bool has_same_name) {
    const struct saved_trace *trace = match->trace;
    const char *name = match->process->name;
    if (!has_same_name && (match->all.differing || !match->own.agreeing))
        fail("%s: is a trace of %s, not of %s", trace->path, trace->program, name);
    if (match->own.differing && !match->own.agreeing)
        fail("%s: is a trace of another program named %s, with other +load methods or "
             "initializers; trace this one",
             trace->path, match->root);
}

void add_trace_json(json_t *data, const struct snapshot *build, const struct saved_trace *trace) {
    const struct process *named = traced_process(build->study, trace);
    bool has_same_name = named || !trace->program;
    struct match match = {.trace = trace,
                          .process = named ? named : build->study->launches.items[0]->process,
                          .only_traced = json_array()};
    match.root = has_same_name ? root_of(match.process)->name : trace->program;
    FOR_EACH (module, match.process->modules)
        *table_place(&match.images, key_of(module->image->name)) = module;
    for (size_t index = 0; index < COUNT_OF(traced_parts); index++)
        match_part(&match, data, build, traced_parts[index]);
    refuse_another_program(&match, has_same_name);

    json_t *object = json_object();
    static const char *const kept[] = {"signal", "exit_status", "complete", "notes",
                                       "before_main_microseconds"};
    for (size_t index = 0; index < COUNT_OF(kept); index++)
        set_field(object, kept[index], json_object_get(trace->document, kept[index]));
    set_field(object, "process", text_json(match.process->name));
    set_field(object, "has_initializers",
              json_boolean(json_object_get(trace->document, "initializers")));
    set_field(object, "differing", count_json(match.all.differing));
    set_field(object, "only_traced", match.only_traced);
    set_field(data, "trace", object);
}
