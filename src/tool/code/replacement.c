#include "tool/code/replacement.h"

#include "tool/code/callers.h"
#include "tool/code/choices.h"
#include "tool/code/hierarchy.h"
#include "tool/code/known_calls.h"
#include "tool/code/references.h"
#include "tool/code/roles.h"
#include "tool/support/text.h"

#include <inttypes.h>

enum form {
    FORM_EXCHANGE, // Of two methods.
    FORM_SET,      // A method and its new code.
    FORM_REPLACE,  // A class, a selector and the new code.
    FORM_ADD,      // The same, but it replaces only a method that the class inherits.
    FORM_WRAPPER,
};

struct entry_point {
    const char *name;
    enum form form;
    // For a wrapper: the arguments that hold these. Only 0 can be the class.
    unsigned cls, selector, stand_in;
    bool is_class_method;
};

// A wrapper that is among the inputs is followed like any helper. These rows are for one that is
// not.
static const struct entry_point entry_points[] = {
    {.name = "method_exchangeImplementations", .form = FORM_EXCHANGE},
    {.name = "method_setImplementation", .form = FORM_SET},
    {.name = "class_replaceMethod", .form = FORM_REPLACE},
    {.name = "class_addMethod", .form = FORM_ADD},
    {"swizzleInstanceMethod:inClass:newImpFactory:mode:key:", FORM_WRAPPER, 3, 2, 0, false},
    {"swizzleClassMethod:inClass:newImpFactory:", FORM_WRAPPER, 3, 2, 0, true},
    {"jr_swizzleMethod:withMethod:error:", FORM_WRAPPER, 0, 2, 3, false},
    {"jr_swizzleClassMethod:withClassMethod:error:", FORM_WRAPPER, 0, 2, 3, true},
    {"jr_swizzleMethod:withBlock:error:", FORM_WRAPPER, 0, 2, 0, false},
    {"jr_swizzleClassMethod:withBlock:error:", FORM_WRAPPER, 0, 2, 0, true},
    {"aspect_hookSelector:withOptions:usingBlock:error:", FORM_WRAPPER, 0, 2, 0, false},
};

struct collection {
    replacement_vector found;
    struct table seen;      // Ways that differ only in their branches give one replacement.
    struct table stand_ins; // By the function that names one, and its selector.
};

struct site_search {
    struct search search;
    const struct entry_point *entry;
    const struct call *call;
    struct collection *collection;
    struct meaning target, other; // `other` is a method, or the code of one, if either is known.
    bool has_way;
    struct table settled; // By settlement_of(): targets of which no other way can tell more.
    bool is_repeat;
};

static struct meaning as_method(struct meaning value) {
    if (value.kind == MEANS_METHOD || is_null(value))
        return value;
    return (struct meaning){.kind = MEANS_METHOD, .origin = value.origin};
}

// Tells one target, under one chain of callers, from another.
static uint64_t settlement_of(struct meaning target, const struct frame *frame) {
    enum { MULTIPLIER = 1000003 };
    uint64_t key =
        ((uintptr_t)target.class_name * MULTIPLIER + (uintptr_t)target.text) * MULTIPLIER +
        target.is_meta + 2 * target.is_new;
    for (; frame->outer; frame = frame->outer)
        key = key * MULTIPLIER + (uintptr_t)frame->caller.call;
    return key;
}

// Each way to find the new code would be tried with each way to find the target. One is enough.
static void evaluate_code(struct site_search *site, struct inquiry *inquiry, struct frame *frame,
                          unsigned index) {
    site->is_repeat = is_null(site->target) ||
                      table_get_number(&site->settled, settlement_of(site->target, frame));
    if (!site->is_repeat)
        site->other = evaluate_argument(inquiry, frame, site->call, index);
}

static void evaluate_site(struct search *search, struct inquiry *inquiry, struct frame *frame) {
    struct site_search *site = (struct site_search *)search;
    const struct entry_point *entry = site->entry;
    const struct call *call = site->call;
    if (entry->form == FORM_EXCHANGE || entry->form == FORM_SET) {
        site->target = as_method(evaluate_argument(inquiry, frame, call, 0));
        if (entry->form == FORM_SET)
            evaluate_code(site, inquiry, frame, 1);
        else if (!is_null(site->target))
            site->other = as_method(evaluate_argument(inquiry, frame, call, 1));
        return;
    }
    bool is_message = entry->form == FORM_WRAPPER;
    struct meaning selector =
        evaluate_selector(inquiry, frame, call, is_message ? entry->selector : 1);
    struct meaning cls = as_object(evaluate_argument(inquiry, frame, call, entry->cls));
    site->target = method_meaning(cls.kind == MEANS_INSTANCE ? class_of(cls) : cls, selector,
                                  entry->is_class_method);
    site->other = UNKNOWN_MEANING;
    if (!is_message)
        evaluate_code(site, inquiry, frame, 2);
    else if (entry->stand_in)
        site->other = method_meaning(cls, evaluate_argument(inquiry, frame, call, entry->stand_in),
                                     entry->is_class_method);
}

static struct method_name name_of(struct meaning method) {
    return (struct method_name){method.is_meta ? SIDE_CLASS : SIDE_INSTANCE, method.class_name,
                                method.text};
}

static const char *key_of(struct code_place function, const char *selector) {
    return format("%zu %" PRIx64 " %s", function.unit->index, function.address,
                  selector ? selector : "");
}

static struct code_place namer_of(struct frame *frame, struct meaning method) {
    return enclosing_function(method.origin ? method.origin->function : frame->function)->place;
}

static void add_replacement(struct site_search *site, struct frame *frame, struct meaning method,
                            struct meaning stand_in) {
    struct replacement replacement = {.method = name_of(method),
                                      .through = site->entry->name,
                                      .by = namer_of(frame, method),
                                      .call = site->call->address};
    if (stand_in.kind == MEANS_METHOD || stand_in.kind == MEANS_IMPLEMENTATION)
        replacement.stand_in = name_of(stand_in);
    struct frame *outermost = frame;
    for (; outermost->outer; outermost = outermost->outer)
        if (outermost->outer == method.origin)
            replacement.call = outermost->caller.call->address;
    void **seen = table_place(
        &site->collection->seen,
        format("%p %p %d%s %s %d", (const void *)site->call, (void *)outermost->function,
               method.is_meta, method.class_name ? method.class_name : "",
               key_of(replacement.by, method.text), replacement.stand_in.selector != NULL));
    if (*seen)
        return;
    *seen = site->collection;
    replacement.is_on_the_class = site->entry->form > FORM_SET || adds_method(frame, method);
    bool has_origin = !method.origin;
    for (; frame; frame = frame->outer) {
        APPEND(replacement.path, frame->function->place);
        has_origin |= frame == method.origin;
    }
    if (!has_origin) // The selector came by way of an object, which must have been made too.
        APPEND(replacement.path, method.origin->function->place);
    APPEND(site->collection->found, replacement);
}

// Adds `method`, unless it only stands in for `other`.
static void add_unless_stand_in(struct site_search *site, struct frame *frame,
                                struct meaning method, struct meaning other) {
    if (!stands_in_for(frame, method, other))
        add_replacement(site, frame, method, other);
    else if (method.text)
        *table_place(&site->collection->stand_ins, key_of(namer_of(frame, method), method.text)) =
            site->collection;
}

static bool is_seen_elsewhere(struct frame *frame) {
    while (frame->outer)
        frame = frame->outer;
    return is_absorbed(frame->function);
}

static void accept_site(struct search *search, struct frame *frame) {
    struct site_search *site = (struct site_search *)search;
    struct meaning target = site->target, other = site->other;
    enum form form = site->entry->form;
    if (site->is_repeat || is_null(target) || (form == FORM_EXCHANGE && is_null(other)))
        return;
    site->has_way = true;
    if (other.kind != MEANS_IMPLEMENTATION || other.text)
        *table_place_number(&site->settled, settlement_of(target, frame)) = site;
    if (target.is_new || is_seen_elsewhere(frame))
        return;
    bool is_code_of_method = other.kind == MEANS_IMPLEMENTATION;
    if (form == FORM_ADD &&
        ((is_code_of_method && same(other.text, target.text)) || !keeps_old_code(frame, target)))
        return;
    if (target.text && target.class_name && same(target.class_name, other.class_name) &&
        may_be_one_method(target, other)) {
        if (form == FORM_EXCHANGE)
            return;
        other = UNKNOWN_MEANING; // Its old code is put back.
    }
    if (form == FORM_EXCHANGE || other.kind == MEANS_IMPLEMENTATION)
        add_unless_stand_in(site, frame, target, other);
    else
        add_replacement(site, frame, target, other);
    if (form == FORM_EXCHANGE)
        add_unless_stand_in(site, frame, other, target);
}

static void search_site(const struct entry_point *entry, const struct call *call,
                        struct collection *collection) {
    struct site_search site = {.search = {evaluate_site, accept_site},
                               .entry = entry,
                               .call = call,
                               .collection = collection};
    // Whatever was not worked out, the call itself is there, and is listed.
    if ((try_every_way(&site.search, call) && site.has_way) || entry->form == FORM_ADD)
        return;
    struct frame frame = {.function = call->function};
    add_replacement(&site, &frame, as_method(UNKNOWN_MEANING), UNKNOWN_MEANING);
}

static void note_selector(const char *selector, void *context) {
    struct means *means = context;
    means->sends_load |= strcmp(selector, "load") == 0;
    for (size_t i = 0; i < COUNT_OF(entry_points); i++)
        means->can_replace |= entry_points[i].form == FORM_WRAPPER &&
                              *selector == *entry_points[i].name &&
                              strcmp(selector, entry_points[i].name) == 0;
}

struct means find_means(const struct image *image) {
    struct means means = {0};
    for (size_t i = 0; i < COUNT_OF(entry_points); i++)
        means.can_replace |= entry_points[i].form != FORM_WRAPPER &&
                             view_imports_symbol(image->view, entry_points[i].name);
    visit_selectors(image, note_selector, &means);
    return means;
}

static place_vector find_users(struct scope *scope, const struct entry_point *entry) {
    place_vector users = {0};
    if (entry->form != FORM_WRAPPER) {
        FOR_EACH (unit, scope->units)
            if (view_imports_symbol(unit->view, entry->name))
                add_users_of_import(unit, entry->name, &users);
    } else if (!implementations_of(scope, entry->name).count) {
        add_users_of_selector(scope, entry->name, &users);
    }
    return distinct_places(users);
}

replacement_vector find_replacements(struct scope *scope) {
    struct collection collection = {0};
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        const struct entry_point *entry = &entry_points[i];
        place_vector users = find_users(scope, entry);
        FOR_EACH (user, users) {
            const struct function *function = function_at(user);
            FOR_EACH (call, function->calls)
                if (same(entry->form == FORM_WRAPPER ? call->selector : call->name, entry->name))
                    search_site(entry, call, &collection);
        }
    }
    // A helper may also give a stand-in its code where the method that it stands in for is unknown.
    replacement_vector replacements = {0};
    FOR_EACH (found, collection.found)
        if (!table_get(&collection.stand_ins, key_of(found.by, found.method.selector)))
            APPEND(replacements, found);
    return replacements;
}
