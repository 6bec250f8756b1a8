#include "tool/analysis/steps.h"

#include "tool/analysis/demangle.h"
#include "tool/analysis/lookup.h"
#include "tool/support/text.h"

#include <stdlib.h>

// Libraries that are given without a program stand for what an app would link.
bool is_opened_later(const struct launch *launch, const struct module *module) {
    return module->root != 0 && launch->process->modules.items[0]->image->kind == IMAGE_EXECUTABLE;
}

struct step_facts describe_turn(struct study *study, const struct launch *launch,
                                struct turn turn) {
    const char *class_name = turn.node->name;
    const char *host = turn.category ? turn.category->name : ORIGIN_CLASS;
    struct step_facts step = {.kind = STEP_LOAD,
                              .name = source_label(class_name, host),
                              .process = launch->process->name,
                              .is_after_main = is_opened_later(launch, turn.module),
                              .file = turn.category ? turn.category->file : turn.node->def->file,
                              .class_name = class_name,
                              .category = turn.category ? host : NULL};
    if (!turn.load) {
        step.image = location_of(step.file);
        return step;
    }
    step.name = method_label(SIDE_CLASS, step.name, "load");
    // No linker merges one category's +load into another category.
    const char *origin = turn.category ? host : origin_of(study, step.file, class_name, turn.load);
    step.origin = origin ? source_label(class_name, origin) : NULL;
    step.file = turn.load->file ? turn.load->file : step.file;
    step.address = turn.load->implementation;
    step.image = locate_method(study, step.file, turn.load, written_name(step));
    return step;
}

step_vector launch_loads(struct study *study, const struct launch *launch) {
    step_vector loads = {0};
    FOR_EACH (turn, launch->turns)
        if (turn.load && !turn.module->is_system)
            APPEND(loads, describe_turn(study, launch, turn));
    return loads;
}

// Where a stripped program's class has a +load, its own object says whether it wrote it. If it did
// not, its only non-lazy category did: no linker merges a +load where there are two.
static struct table origins_in_objects(image_vector objects) {
    static const char none[] = "";
    struct table candidates = {0}, origins = {0};
    FOR_EACH (object, objects) {
        FOR_EACH (category, object->nonlazy_categories) {
            void **place = table_place(&candidates, category->target.name);
            *place = (void *)(*place || !load_method(&category->members) ? none : category->name);
        }
    }
    FOR_EACH (object, objects) {
        FOR_EACH (class_def, object->classes) {
            const char *name = class_def->name, *category = table_get(&candidates, name);
            if (load_method(&class_def->members))
                *table_place(&origins, name) = (void *)name;
            else if (category && category != none)
                *table_place(&origins, name) = (void *)source_label(name, category);
        }
    }
    return origins;
}

static struct step_facts describe_initializer(struct study *study, const struct launch *launch,
                                              struct step step) {
    const struct initializer *initializer = step.initializer;
    const char *symbol = initializer->symbol;
    if (!symbol)
        symbol = symbol_at(study, initializer->file, initializer->address);
    return (struct step_facts){.kind = STEP_INITIALIZER,
                               .name = symbol ? demangled(symbol) : UNNAMED,
                               .image = locate(study, initializer->file, initializer->address),
                               .process = launch->process->name,
                               .is_after_main = is_opened_later(launch, step.module),
                               .file = initializer->file,
                               .address = initializer->address,
                               .symbol = symbol};
}

step_vector list_steps(struct study *study) {
    step_vector steps = {0};
    struct table origins = origins_in_objects(study->program->objects);
    FOR_EACH (launch, study->launches) {
        step_vector own = launch_steps(study, launch);
        FOR_EACH (facts, own) {
            if (facts.kind == STEP_LOAD && !facts.origin && !study->is_predicted)
                facts.origin = table_get(&origins, facts.class_name);
            APPEND(steps, facts);
        }
    }
    return steps;
}

step_vector launch_steps(struct study *study, const struct launch *launch) {
    step_vector steps = {0};
    FOR_EACH (step, launch->steps) {
        struct step_facts facts = step.turn ? describe_turn(study, launch, *step.turn)
                                            : describe_initializer(study, launch, step);
        facts.position = step_at + 1;
        APPEND(steps, facts);
    }
    return steps;
}

step_vector steps_of_kind(step_vector steps, enum step_kind kind) {
    step_vector chosen = {0};
    FOR_EACH (step, steps)
        if (step.kind == kind)
            APPEND(chosen, step);
    return chosen;
}

step_vector list_nonlazy_without_load(struct study *study) {
    step_vector entries = {0};
    FOR_EACH (launch, study->launches)
        FOR_EACH (turn, launch->turns)
            if (!turn.load && !turn.module->is_system)
                APPEND(entries, describe_turn(study, launch, turn));
    return entries;
}

const char *written_name(struct step_facts step) {
    return step.origin ? method_label(SIDE_CLASS, step.origin, "load") : step.name;
}

share_vector shares_by_process(const struct study *study, step_vector steps) {
    share_vector shares = {0};
    size_t next = 0;
    FOR_EACH (launch, study->launches) {
        struct share share = {.process = launch->process->name};
        for (; next < steps.count && steps.items[next].process == share.process; next++)
            share.counts[steps.items[next].kind]++;
        APPEND(shares, share);
    }
    return shares;
}

static size_t total_of(const struct share *share) {
    return share->counts[STEP_LOAD] + share->counts[STEP_INITIALIZER];
}

static int compare_shares(const void *a, const void *b) {
    const struct share *first = a, *second = b;
    if (total_of(first) != total_of(second))
        return total_of(first) > total_of(second) ? -1 : 1;
    return strcmp(first->owner, second->owner);
}

share_vector shares_by_owner(step_vector steps) {
    share_vector shares = {0};
    for (size_t next = 0; next < steps.count;) {
        const char *process = steps.items[next].process;
        size_t first = shares.count;
        struct table places = {0}; // Counted from 1.
        for (; next < steps.count && steps.items[next].process == process; next++) {
            struct step_facts step = steps.items[next];
            void **place = table_place(&places, step.image.owner);
            if (!*place) {
                APPEND(shares, (struct share){.process = process, .owner = step.image.owner});
                *place = (void *)shares.count;
            }
            shares.items[(size_t)*place - 1].counts[step.kind]++;
        }
        if (shares.count > first)
            qsort(shares.items + first, shares.count - first, sizeof *shares.items, compare_shares);
    }
    return shares;
}

bool has_limit(struct budget budget) {
    return budget.limits[STEP_LOAD] >= 0 || budget.limits[STEP_INITIALIZER] >= 0;
}

size_t excess(struct share share, struct budget budget, enum step_kind kind) {
    long limit = budget.limits[kind];
    return limit >= 0 && share.counts[kind] > (size_t)limit ? share.counts[kind] - limit : 0;
}

bool is_over_budget(const struct study *study, step_vector steps, struct budget budget) {
    share_vector shares = shares_by_process(study, steps);
    FOR_EACH (share, shares)
        if (excess(share, budget, STEP_LOAD) || excess(share, budget, STEP_INITIALIZER))
            return true;
    return false;
}

const struct unread *uncounted_object(const struct study *study) {
    FOR_EACH_ITEM (unread, study->program->unread)
        if (study->is_predicted && strstr(unread->reason, "bitcode"))
            return unread;
    return NULL;
}
