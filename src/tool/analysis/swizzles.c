#include "tool/analysis/swizzles.h"

#include "tool/analysis/launch_code.h"
#include "tool/analysis/lookup.h"
#include "tool/analysis/steps.h"
#include "tool/code/reach.h"
#include "tool/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

struct ranked_swizzle {
    struct swizzle swizzle;
    size_t step, function, found; // The first two are SIZE_MAX unless launch reaches it.
};
typedef VECTOR(struct ranked_swizzle) ranked_swizzles;

// A method that a class only inherits is changed where it is defined, for all its subclasses.
static const char *affected_class(struct study *study, const struct launch *launch,
                                  const struct replacement *replacement) {
    struct method_name method = replacement->method;
    if (replacement->is_on_the_class || !method.class_name || !method.selector)
        return method.class_name;
    const struct class_node *node = find_class(launch, method.class_name);
    for (; node && node->def; node = node->superclass)
        if (find_definitions(study, node, method.side, method.selector).count)
            return node->name;
    return method.class_name;
}

static struct swizzle describe(struct study *study, const struct launch *launch,
                               const struct replacement *replacement) {
    struct method_name method = replacement->method;
    method.class_name = affected_class(study, launch, replacement);
    return (struct swizzle){
        .name = method_label(method.side, method.class_name ? method.class_name : "?",
                             method.selector ? method.selector : "?"),
        .method = method,
        .stand_in = replacement->stand_in.selector,
        .by = function_name(study, replacement->by),
        .through = replacement->through,
        .image = locate(study, replacement->by.unit->image, replacement->by.address),
        .process = launch->process->name,
        .replacement = replacement};
}

bool swizzle_was_reached(const struct swizzle *swizzle, const void *visitor) {
    FOR_EACH (function, swizzle->replacement->path)
        if (!was_reached(function, visitor))
            return false;
    return true;
}

// A swizzle happens in the first step by which all the functions on its path have been reached.
static void place_in_launch(struct ranked_swizzle *ranked, step_vector steps) {
    ranked->step = ranked->function = 0;
    FOR_EACH (place, ranked->swizzle.replacement->path) {
        const struct deeds *deeds = deeds_of(function_at(place));
        if (deeds->walk > ranked->step)
            ranked->step = deeds->walk;
        ranked->function = deeds->order; // The outermost one's stays.
    }
    struct step_facts step = steps.items[ranked->step];
    ranked->swizzle.reached_from = step.name;
    ranked->swizzle.position = step.position;
    ranked->swizzle.is_at_launch = !step.is_after_main;
}

static void follow_launch(struct study *study, const struct launch *launch, ranked_swizzles all) {
    struct launch_code *code = code_of(study, launch);
    step_vector steps = launch_steps(study, launch);
    FOR_EACH (step, steps) {
        struct code_place start = place_in(code, step.file, step.address);
        if (start.unit)
            reach_from(start, code, step_at);
    }
    FOR_EACH_ITEM (ranked, all)
        if (swizzle_was_reached(&ranked->swizzle, code))
            place_in_launch(ranked, steps);
}

static int compare_ranks(const void *left, const void *right) {
    const struct ranked_swizzle *a = left, *b = right;
    const struct replacement *first = a->swizzle.replacement, *second = b->swizzle.replacement;
    const uint64_t keys[][2] = {{a->step, b->step},
                                {a->function, b->function},
                                {first->by.unit->index, second->by.unit->index},
                                {first->by.address, second->by.address},
                                {first->call, second->call},
                                {a->found, b->found}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static const char *key_of(const struct swizzle *swizzle, const char *what) {
    struct code_place by = swizzle->replacement->by;
    return format("%zu %" PRIx64 " %s", by.unit->index, by.address, what);
}

// One function's several ways to replace one method are one swizzle. If it names the class on one
// way and computes it on another, as a helper that may turn to a superclass does, that is noted.
static swizzle_vector without_repeats(ranked_swizzles all) {
    struct table firsts = {0}, by_selector = {0};
    FOR_EACH_ITEM (ranked, all) {
        struct swizzle *swizzle = &ranked->swizzle;
        struct swizzle **first =
            (struct swizzle **)table_place(&firsts, key_of(swizzle, swizzle->name));
        if (!*first)
            *first = swizzle;
        else if (!(*first)->stand_in)
            (*first)->stand_in = swizzle->stand_in;
        if (swizzle->method.class_name && swizzle->method.selector)
            *table_place(&by_selector, key_of(swizzle, swizzle->method.selector)) = *first;
    }
    FOR_EACH_ITEM (ranked, all) {
        struct swizzle *swizzle = &ranked->swizzle, *named = NULL;
        if (!swizzle->method.class_name && swizzle->method.selector)
            named = table_get(&by_selector, key_of(swizzle, swizzle->method.selector));
        if (named) {
            named->has_other_classes = true;
            *table_place(&firsts, key_of(swizzle, swizzle->name)) = named;
        }
    }
    swizzle_vector swizzles = {0};
    FOR_EACH_ITEM (ranked, all)
        if (table_get(&firsts, key_of(&ranked->swizzle, ranked->swizzle.name)) == &ranked->swizzle)
            APPEND(swizzles, ranked->swizzle);
    return swizzles;
}

swizzle_vector launch_swizzles(struct study *study, const struct launch *launch) {
    struct launch_code *code = code_of(study, launch);
    if (code->has_swizzles || !code->can_swizzle)
        return code->swizzles;
    code->has_swizzles = true;
    ranked_swizzles all = {0};
    replacement_vector replacements = find_replacements(&code->scope);
    FOR_EACH_ITEM (replacement, replacements)
        APPEND(all, {describe(study, launch, replacement), SIZE_MAX, SIZE_MAX, all.count});
    if (!all.count)
        return code->swizzles;
    follow_launch(study, launch, all);
    qsort(all.items, all.count, sizeof *all.items, compare_ranks);
    return code->swizzles = without_repeats(all);
}

swizzle_vector list_swizzles(struct study *study) {
    swizzle_vector all = {0};
    FOR_EACH (launch, study->launches) {
        swizzle_vector swizzles = launch_swizzles(study, launch);
        FOR_EACH (swizzle, swizzles)
            APPEND(all, swizzle);
    }
    return all;
}
