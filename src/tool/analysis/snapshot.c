#include "tool/analysis/snapshot.h"

#include "tool/analysis/swizzles.h"
#include "tool/support/text.h"

const char *by_name(const struct entry *entry) {
    return entry->name;
}

static const struct step_facts *step_of(const struct entry *entry) {
    return entry->item;
}

struct entry step_entry(const struct step_facts *step) {
    return (struct entry){step->name, step->image, step->process, step};
}

static entry_vector list_kind(struct study *study, enum step_kind kind) {
    entry_vector entries = {0};
    step_vector steps = steps_of_kind(list_steps(study), kind);
    FOR_EACH_ITEM (step, steps)
        APPEND(entries, step_entry(step));
    return entries;
}

static entry_vector list_loads(struct study *study) {
    return list_kind(study, STEP_LOAD);
}

static const char *by_origin(const struct entry *entry) {
    return step_of(entry)->origin;
}

static const char *by_class(const struct entry *entry) {
    return step_of(entry)->class_name;
}

static const char *by_class_if_own(const struct entry *entry) {
    return step_of(entry)->category ? NULL : by_class(entry);
}

static const char *by_class_if_untraced(const struct entry *entry) {
    return step_of(entry)->origin ? NULL : by_class(entry);
}

// A class's +load in a stripped file may be any category's. It is first matched with the class's
// own, and only then with a category's.
static const struct round load_rounds[] = {
    {by_origin, by_origin, ANYWHERE},
    {by_class_if_untraced, by_class_if_own, ANYWHERE},
    {by_class_if_own, by_class_if_untraced, ANYWHERE},
    {by_class_if_untraced, by_class, ANYWHERE},
    {by_class, by_class_if_untraced, ANYWHERE},
    {0},
};

static entry_vector list_initializers(struct study *study) {
    return list_kind(study, STEP_INITIALIZER);
}

// Compilers and link-time optimization number the functions that they make or rename, as in
// "__cxx_global_var_init.12" and "start.llvm.5531", and those numbers change from build to build.
static const char *by_function(const struct entry *entry) {
    const char *name = entry->name;
    if (same(name, UNNAMED))
        return NULL;
    size_t length = strlen(name);
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
        if (after(dot, ".llvm.") || (dot[1] && !dot[1 + strspn(dot + 1, "0123456789")])) {
            length = dot - name;
            break;
        }
    }
    return arena_copy(name, length);
}

static const char *any(const struct entry *entry) {
    (void)entry;
    return "";
}

static const char *any_unnamed(const struct entry *entry) {
    return same(entry->name, UNNAMED) ? "" : NULL;
}

// Those without names can only be counted, image by image.
static const struct round initializer_rounds[] = {
    {by_function, by_function, ANYWHERE},
    {any_unnamed, any_unnamed, SAME_IMAGE},
    {any_unnamed, any, SAME_IMAGE},
    {any, any_unnamed, SAME_IMAGE},
    {0},
};

// An owner's swizzle of one method counts once, since an optimizer may copy the code that makes it.
static entry_vector list_swizzled(struct study *study) {
    entry_vector entries = {0};
    struct table seen = {0};
    swizzle_vector swizzles = list_swizzles(study);
    FOR_EACH_ITEM (swizzle, swizzles) {
        void **place = table_place(
            &seen, format("%s\n%s\n%s", swizzle->process, swizzle->image.owner, swizzle->name));
        if (!*place)
            APPEND(entries,
                   (struct entry){swizzle->name, swizzle->image, swizzle->process, swizzle});
        *place = swizzle;
    }
    return entries;
}

static const struct round swizzle_rounds[] = {{by_name, by_name, ANYWHERE}, {0}};

const struct part parts[PART_COUNT] = {
    [PART_LOADS] = {"loads", RULE_NEW_LOAD, list_loads, load_rounds, .is_ordered = true},
    [PART_INITIALIZERS] = {"initializers", RULE_NEW_INITIALIZER, list_initializers,
                           initializer_rounds, .is_ordered = true},
    [PART_SWIZZLES] = {"swizzles", RULE_NEW_SWIZZLE, list_swizzled, swizzle_rounds,
                       .is_ordered = false},
};

struct snapshot snapshot_of_findings(struct study *study) {
    struct snapshot snapshot = {.study = study,
                                .main_process = study->launches.items[0]->process->name,
                                .architecture = study->program->architecture,
                                .mixes_prediction =
                                    study->is_predicted &&
                                    study->launches.items[0]->process->modules.count > 1,
                                .covers = {.edition = CURRENT_EDITION, .findings = true},
                                .findings = find_all(study)};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        snapshot.covers.rules[id] = !rules[id].is_of_diff;
    return snapshot;
}

struct snapshot take_snapshot(struct study *study) {
    struct snapshot snapshot = snapshot_of_findings(study);
    for (enum part_id id = 0; id < PART_COUNT; id++) {
        snapshot.parts[id] = parts[id].list(study);
        snapshot.covers.parts[id] = true;
    }
    snapshot.categories = list_categories(study, false);
    snapshot.folded = list_folded(study);
    snapshot.costs = list_costs(study);
    snapshot.covers.categories = snapshot.covers.costs = true;
    return snapshot;
}
