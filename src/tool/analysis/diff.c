// Things are matched by name and never by image, so that moving or renaming a file changes nothing.
#include "tool/analysis/diff.h"

#include "tool/support/text.h"

struct snapshot take_snapshot(struct study *study) {
    return (struct snapshot){.main_process = study->launches.items[0]->process->name,
                             .architecture = study->program->architecture,
                             .loads = list_loads(study),
                             .categories = list_categories(study, false),
                             .folded = list_folded(study),
                             .findings = find_all(study),
                             .has_loads = true,
                             .has_categories = true,
                             .has_findings = true};
}

// Pairs the items of an old and a new list, in as many rounds as there are ways to match.
struct pairing {
    size_t counts[2];
    size_t *partners[2]; // For each item: 0, or 1 + the index of its partner in the other list.
};
enum { OLD, NEW_BUILD };

static struct pairing begin_pairing(size_t old_count, size_t new_count) {
    return (struct pairing){{old_count, new_count},
                            {NEW_ARRAY(size_t, old_count), NEW_ARRAY(size_t, new_count)}};
}

// An item's key, or null if it sits this round out.
typedef const char *key_function(const struct snapshot *snapshot, size_t index);

static void pair_up(struct pairing *pairing, const struct snapshot *old, key_function *old_key,
                    const struct snapshot *new, key_function *new_key) {
    struct table waiting = {0}; // 1 + the index of the first unpaired old item with a key.
    size_t *next = NEW_ARRAY(size_t, pairing->counts[OLD]);
    for (size_t index = pairing->counts[OLD]; index--;) {
        const char *key = pairing->partners[OLD][index] ? NULL : old_key(old, index);
        if (!key)
            continue;
        void **place = table_place(&waiting, key);
        next[index] = (size_t)*place;
        *place = (void *)(index + 1);
    }
    for (size_t index = 0; index < pairing->counts[NEW_BUILD]; index++) {
        const char *key = pairing->partners[NEW_BUILD][index] ? NULL : new_key(new, index);
        size_t partner = key ? (size_t)table_get(&waiting, key) : 0;
        if (!partner)
            continue;
        *table_place(&waiting, key) = (void *)next[partner - 1];
        pairing->partners[NEW_BUILD][index] = partner;
        pairing->partners[OLD][partner - 1] = index + 1;
    }
}

// Keys are spelled as a baseline would spell them.
static const char *key_in(const struct snapshot *snapshot, const char *process, const char *name) {
    bool is_main = !process || same(process, snapshot->main_process);
    return name ? valid_utf8(format("%s\n%s", is_main ? "" : path_name(process), name)) : NULL;
}

static const char *by_origin(const struct snapshot *snapshot, size_t index) {
    struct load load = snapshot->loads.items[index];
    return key_in(snapshot, load.process, load.origin);
}

static const char *by_class(const struct snapshot *snapshot, size_t index) {
    struct load load = snapshot->loads.items[index];
    return key_in(snapshot, load.process, load.class_name);
}

static const char *by_class_if_own(const struct snapshot *snapshot, size_t index) {
    return snapshot->loads.items[index].category ? NULL : by_class(snapshot, index);
}

static const char *by_class_if_untraced(const struct snapshot *snapshot, size_t index) {
    return snapshot->loads.items[index].origin ? NULL : by_class(snapshot, index);
}

// A class's +load in a stripped file may be any category's. It is first matched with the class's
// own, and only then with a category's.
static void compare_loads(struct changes *changes, const struct snapshot *old,
                          const struct snapshot *new) {
    struct pairing pairing = begin_pairing(old->loads.count, new->loads.count);
    pair_up(&pairing, old, by_origin, new, by_origin);
    key_function *others[] = {by_class_if_own, by_class};
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        pair_up(&pairing, old, by_class_if_untraced, new, others[index]);
        pair_up(&pairing, old, others[index], new, by_class_if_untraced);
    }
    FOR_EACH (load, new->loads) {
        size_t partner = pairing.partners[NEW_BUILD][load_at];
        if (!partner)
            APPEND(changes->added_loads, load);
        else if (!load.category != !old->loads.items[partner - 1].category)
            APPEND(changes->moved_loads, (struct move){old->loads.items[partner - 1], load});
    }
    FOR_EACH (load, old->loads)
        if (!pairing.partners[OLD][load_at])
            APPEND(changes->removed_loads, load);
}

// Listed or folded, with lld's "A|B" taken apart.
static category_entries all_categories(const struct snapshot *snapshot) {
    category_entries all = {0};
    struct table seen = {0};
    const category_entries *lists[] = {&snapshot->categories, &snapshot->folded};
    for (size_t index = 0; index < COUNT_OF(lists); index++) {
        FOR_EACH (entry, *lists[index]) {
            string_vector names = split(entry.name, "|");
            FOR_EACH (name, names) {
                void **place = table_place(&seen, source_label(entry.class_name, name));
                entry.name = name;
                if (!*place)
                    APPEND(all, entry);
                *place = &seen;
            }
        }
    }
    return all;
}

static category_entries missing_from(category_entries others, category_entries entries,
                                     const struct changes *changes) {
    struct table known = {0};
    FOR_EACH (entry, others)
        *table_place(&known, valid_utf8(source_label(entry.class_name, entry.name))) = &known;
    FOR_EACH (move, changes->moved_loads) {
        struct load load = move.from.category ? move.from : move.to;
        *table_place(&known, valid_utf8(source_label(load.class_name, load.category))) = &known;
    }
    category_entries missing = {0};
    FOR_EACH (entry, entries)
        if (!table_get(&known, valid_utf8(source_label(entry.class_name, entry.name))))
            APPEND(missing, entry);
    return missing;
}

static const char *by_rule_and_name(const struct snapshot *snapshot, size_t index) {
    struct finding finding = snapshot->findings.items[index];
    return key_in(snapshot, finding.process, format("%s %s", finding.rule->name, finding.name));
}

// An accepted clash is new again if one more definition joins it, or another one wins.
static const char *how_worse(struct finding old, struct finding new) {
    if (!old.contenders.count || !new.contenders.count)
        return NULL;
    if (new.contenders.count > old.contenders.count)
        return format("It had %zu definitions and now has %zu.", old.contenders.count,
                      new.contenders.count);
    struct contender was = old.contenders.items[0], is = new.contenders.items[0];
    if (was.is_named && is.is_named && !same(valid_utf8(was.label), valid_utf8(is.label)))
        return format("The winner was %s.", was.label);
    return NULL;
}

static void compare_findings(struct changes *changes, const struct snapshot *old,
                             const struct snapshot *new) {
    struct pairing pairing = begin_pairing(old->findings.count, new->findings.count);
    pair_up(&pairing, old, by_rule_and_name, new, by_rule_and_name);
    FOR_EACH (finding, new->findings) {
        size_t partner = pairing.partners[NEW_BUILD][finding_at];
        const char *worse = partner ? how_worse(old->findings.items[partner - 1], finding) : NULL;
        if (worse)
            finding.reason = format("%s %s", worse, finding.reason);
        if (!partner || worse)
            APPEND(changes->added_findings, finding);
    }
    FOR_EACH (finding, old->findings)
        if (!pairing.partners[OLD][finding_at])
            APPEND(changes->removed_findings, finding);
}

struct changes compare(const struct snapshot *old, const struct snapshot *new) {
    struct changes changes = {.compares_loads = old->has_loads && new->has_loads,
                              .compares_categories = old->has_categories &&new->has_categories,
                              .compares_findings = old->has_findings &&new->has_findings};
    if (changes.compares_loads)
        compare_loads(&changes, old, new);
    if (changes.compares_categories) {
        category_entries before = all_categories(old), now = all_categories(new);
        changes.added_categories = missing_from(before, now, &changes);
        changes.removed_categories = missing_from(now, before, &changes);
    }
    if (changes.compares_findings)
        compare_findings(&changes, old, new);
    return changes;
}
