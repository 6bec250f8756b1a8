#include "tool/report/swizzle_list.h"

#include "tool/analysis/launch_code.h"
#include "tool/report/layout.h"
#include "tool/report/markdown.h"
#include "tool/report/summaries.h"
#include "tool/report/text_print.h"
#include "tool/support/text.h"

#include <inttypes.h>

static const char *limit_text(enum code_limit limit) {
    if (limit == LIMIT_FUNCTION_SIZE)
        return format("only its first %d KiB were read", MAX_FUNCTION_SIZE >> 10);
    if (limit == LIMIT_CALL_DEPTH)
        return format("its values were followed through only %d calls", MAX_CALL_DEPTH);
    return "following its values took more work than is allowed";
}

string_vector code_notes(const struct study *study) {
    enum { MOST_LIMITS = 10 };
    string_vector notes = {0};
    FOR_EACH (launch, study->launches) {
        const struct launch_code *code = code_if_read(study, launch);
        if (!code)
            continue;
        if (code->unread.count)
            APPEND(
                notes,
                format("%s may swizzle, but %s code cannot be read, so no swizzle in it is known.",
                       code->unread.items[0]->name, code->unread.items[0]->architecture));
        FOR_EACH (reached, code->scope.limits) {
            if (reached_at == MOST_LIMITS) {
                APPEND(notes, format("Limits were also reached in %zu more functions.",
                                     code->scope.limits.count - MOST_LIMITS));
                break;
            }
            APPEND(
                notes,
                format("Swizzles may be missing: a limit was reached in the function at 0x%" PRIx64
                       " of %s, where %s.",
                       reached.function.address, reached.function.unit->image->name,
                       limit_text(reached.limit)));
        }
    }
    return notes;
}

static const char *summary_of(swizzle_vector swizzles) {
    size_t at_launch = 0, computed = 0;
    FOR_EACH (swizzle, swizzles) {
        at_launch += swizzle.is_at_launch;
        computed += !swizzle.method.class_name || !swizzle.method.selector;
    }
    if (!swizzles.count)
        return "No swizzles";
    const char *summary = format("%s, %zu of them at launch",
                                 count_of(swizzles.count, "swizzle", "swizzles"), at_launch);
    if (!computed)
        return summary;
    return format("%s; in %zu, what ? stands for is computed at run time", summary, computed);
}

static const char *when_text(const struct swizzle *swizzle) {
    if (!swizzle->reached_from)
        return "later";
    const char *when = swizzle->is_at_launch ? "at launch" : "when its image is opened";
    return same(swizzle->reached_from, swizzle->by)
               ? when
               : format("%s, from %s", when, swizzle->reached_from);
}

static const char *remark_on(const struct swizzle *swizzle, bool is_verbose) {
    string_vector remarks = {0};
    if (swizzle->has_other_classes)
        APPEND(remarks, "also on a class that is computed (?)");
    if (is_verbose && swizzle->stand_in)
        APPEND(remarks, format("gets the code of %s", swizzle->stand_in));
    if (is_verbose)
        APPEND(remarks, format("through %s", swizzle->through));
    return join(remarks, ", ");
}

static bool is_same_group(const struct swizzle *a, const struct swizzle *b) {
    return a->process == b->process && same(a->by, b->by) && a->position == b->position &&
           same(a->image.owner, b->image.owner);
}

// Selectors are long, so each function heads the lines of what it swizzles.
void print_swizzles(const struct study *study, swizzle_vector swizzles, bool is_verbose) {
    for (size_t next = 0; next < swizzles.count;) {
        const struct swizzle *first = &swizzles.items[next];
        if (!next || first[-1].process != first->process)
            put_process_heading(study, first->process);
        const char *source = source_text(first->image);
        put(BOLD, first->by);
        put(DIM, format("  %s%s%s  ", place_text(first->image), source ? "  " : "",
                        source ? source : ""));
        put_line(first->is_at_launch ? YELLOW : DIM, when_text(first));
        for (; next < swizzles.count && is_same_group(first, &swizzles.items[next]); next++) {
            const char *remark = remark_on(&swizzles.items[next], is_verbose);
            put(PLAIN, format("  %s", swizzles.items[next].name));
            put_line(DIM, *remark ? format("  %s", remark) : "");
        }
    }
    put_ending(input_notes(study), BOLD, summary_of(swizzles));
}

void print_swizzles_markdown(const struct study *study, swizzle_vector swizzles) {
    string_vector rows = {0};
    FOR_EACH (swizzle, swizzles)
        APPEND(rows, format("%s | %s | %s | %s", markdown_code(swizzle.name),
                            markdown_text(swizzle.image.owner), markdown_code(swizzle.by),
                            swizzle.is_at_launch ? "at launch" : "later"));
    put_markdown_title("swizzles", swizzles.count ? "found" : "none", summary_of(swizzles));
    put_markdown_table("Method | Owner | By | When", rows);
    put_markdown_notes(input_notes(study));
}

void add_swizzle_fields(json_t *object, const struct swizzle *swizzle) {
    set_field(object, "by", text_json(swizzle->by));
    set_field(object, "at_launch", json_boolean(swizzle->is_at_launch));
}

void add_swizzles_json(json_t *document, const struct study *study, swizzle_vector swizzles) {
    json_t *array = json_array();
    FOR_EACH (swizzle, swizzles) {
        json_t *object = add_named(array, swizzle.name);
        add_location(object, swizzle.image);
        add_swizzle_fields(object, &swizzle);
        set_field(object, "process", text_json(swizzle.process));
        set_field(object, "class", text_json(swizzle.method.class_name));
        set_field(object, "selector", text_json(swizzle.method.selector));
        set_field(object, "other_classes", json_boolean(swizzle.has_other_classes));
        set_field(object, "with", text_json(swizzle.stand_in));
        set_field(object, "through", text_json(swizzle.through));
        set_field(object, "reached_from", text_json(swizzle.reached_from));
        set_field(object, "position",
                  swizzle.position ? count_json(swizzle.position) : json_null());
    }
    set_field(document, "swizzles", array);
    set_field(document, "complete",
              json_boolean(!code_notes(study).count && !study->program->unread.count));
}

static const struct {
    const char *key, *words;
} activities[ACTIVITY_COUNT] = {
    [ACTIVITY_FILES] = {"file", "uses files"},
    [ACTIVITY_NETWORK] = {"network", "uses the network"},
    [ACTIVITY_THREADS] = {"thread", "gives work to a thread"},
    [ACTIVITY_DLOPEN] = {"dlopen", "loads a library"},
    [ACTIVITY_CLASS_LIST] = {"class-list", "reads the class list"},
};

static const char *first_few(string_vector names, size_t most) {
    string_vector shown = {.items = names.items,
                           .count = names.count > most + 1 ? most : names.count};
    const char *text = join(shown, ", ");
    return shown.count < names.count ? format("%s and %zu more", text, names.count - most) : text;
}

static const char *effects_text(const struct effects *effects) {
    enum { MOST_SWIZZLES = 3, MOST_CLASSES = 6 };
    if (!effects->is_read)
        return "its code cannot be read";
    string_vector phrases = {0};
    if (effects->swizzles.count)
        APPEND(phrases, format("swizzles %s", first_few(effects->swizzles, MOST_SWIZZLES)));
    if (effects->classes.count)
        APPEND(phrases, format("messages %s", first_few(effects->classes, MOST_CLASSES)));
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (effects->evidence[activity])
            APPEND(phrases,
                   format("%s (%s)", activities[activity].words, effects->evidence[activity]));
    return phrases.count ? join(phrases, "; ") : "nothing of note was found";
}

string_vector *effect_lines(const struct effects *effects, size_t count) {
    string_vector *lines = NEW_ARRAY(string_vector, count);
    for (size_t i = 0; i < count; i++)
        APPEND(lines[i], effects_text(&effects[i]));
    return lines;
}

static json_t *effects_json(const struct effects *effects) {
    if (!effects->is_read)
        return json_null();
    json_t *reaches = json_object();
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (effects->evidence[activity])
            set_field(reaches, activities[activity].key, text_json(effects->evidence[activity]));
    return json_pack("{so so so so}", "summary", text_json(effects_text(effects)), "swizzles",
                     texts_json(effects->swizzles), "messages", texts_json(effects->classes),
                     "reaches", reaches);
}

void add_effects_json(json_t *document, step_vector steps, const struct effects *effects) {
    size_t done[STEP_KIND_COUNT] = {0};
    FOR_EACH (step, steps) {
        json_t *list = json_object_get(document, step.kind == STEP_LOAD ? "loads" : "initializers");
        set_field(json_array_get(list, done[step.kind]++), "does", effects_json(&effects[step_at]));
    }
}
