// Carries out the plan for merging (model/merge_plan.h). A merged category leaves the lists, and
// its record is named by its host's.
#include "abi/compact.h"
#include "abi/metadata.h"
#include "tool/link/link.h"
#include "tool/link/records.h"
#include "tool/model/merge_plan.h"
#include "tool/support/message.h"

#include <stdio.h>
#include <string.h>

// The categories of one class, in link order.
struct family {
    struct linked_class *cls; // Null if it is in another image.
    struct linked_category *items;
    size_t count;
};

typedef VECTOR(struct place) records;

static void take_off_the_lists(struct linked_category *category) {
    category->is_merged = true;
    // clang puts the structure's size after its last pointer, and pads that to a word.
    uint64_t size = sizeof(struct category);
    const uint8_t *tail = bytes_at(advanced(category->place, size), sizeof(uint64_t));
    if (tail && memcmp(tail, &(uint64_t){size + sizeof(uint64_t)}, sizeof(uint64_t)) == 0)
        size += sizeof(uint64_t);
    retire(category->place, size);
    clear_pointer(category->entry);
    if (category->nonlazy_entry.object)
        clear_pointer(category->nonlazy_entry);
}

// ld64's rule moves categories past each other, so it needs all of them.
static bool is_all_compact(struct family family) {
    bool result = !family.cls || (family.cls->meta_record.object && family.cls->name);
    FOR_EACH_ITEM (category, family)
        result &= category->record.object != NULL;
    return result;
}

static struct merge_family plan_for(const struct link *link, struct family family) {
    const struct linked_class *cls = family.cls;
    bool as_ld64 = link->settings.merge == MERGE_LD64 && is_all_compact(family);
    struct merge_family plan = {.has_class = cls && cls->meta_record.object,
                                .class_is_nonlazy = cls && cls->is_nonlazy};
    // A library that extends the class loads first, so its categories belong between the class
    // and these.
    if (!as_ld64 && cls && cls->symbol && table_get(&link->extended_classes, cls->symbol))
        plan.has_class = false;
    // A root class gets an empty +initialize (R13), which a category's only hides.
    bool is_root =
        cls && !relocation_at(advanced(cls->place, offsetof(struct compiled_class, superclass)));
    FOR_EACH_ITEM (category, family)
        APPEND(plan.parts,
               (struct merge_part){.is_nonlazy = category->nonlazy_entry.object,
                                   .is_fixed = !category->record.object,
                                   .avoids_class = is_root && category->has_initialize});
    plan_merges(as_ld64 ? RULE_LD64 : RULE_SAFE, &plan);
    return plan;
}

static struct place write_guests(const struct link *link, struct place host, records guests) {
    uint32_t flags = link->settings.merge == MERGE_LD64 ? FOLDS_AS_LD64 : 0;
    return write_folds(host.object, flags, guests.items, guests.count);
}

static void merge_family(struct link *link, struct family family) {
    struct merge_family plan = plan_for(link, family);
    records of_class = {0}, *of_category = NEW_ARRAY(records, family.count);
    for (size_t i = 0; i < family.count; i++) {
        size_t host = plan.parts.items[i].host;
        if (host == MERGE_STAYS)
            continue;
        take_off_the_lists(&family.items[i]);
        records *guests = host == MERGE_INTO_CLASS ? &of_class : &of_category[host];
        APPEND(*guests, family.items[i].record);
    }
    if (family.cls && of_class.count) {
        link->merged_into_classes += of_class.count;
        size_t field = offsetof(struct compact_ro, folds);
        struct place folds = write_guests(link, family.cls->record, of_class);
        set_offset_field(advanced(family.cls->record, field), folds);
        set_offset_field(advanced(family.cls->meta_record, field), folds);
    }
    for (size_t i = 0; i < family.count; i++) {
        struct place host = family.items[i].record;
        link->merged_into_categories += of_category[i].count;
        if (of_category[i].count)
            set_offset_field(advanced(host, offsetof(struct compact_category, folds)),
                             write_guests(link, host, of_category[i]));
    }
}

static void report(const struct link *link) {
    const char *mode = merge_mode_name(link->settings.merge);
    fprintf(stderr, "quince: --merge=%s: %zu of %zu classes made compact\n", mode,
            link->compact_classes, link->catalog.classes.count);
    if (link->obstacle)
        fprintf(stderr, "quince: --merge=%s: linking without merging: %s\n", mode, link->obstacle);
    else
        fprintf(stderr,
                "quince: --merge=%s: of %zu categories, %zu merged into their class and %zu into "
                "another category\n",
                mode, link->catalog.categories.count, link->merged_into_classes,
                link->merged_into_categories);
}

void merge_categories(struct link *link) {
    if (link->obstacle && link->settings.merge == MERGE_LD64)
        fail("cannot link with --merge=ld64: %s", link->obstacle);
    struct linked_category *all = link->catalog.categories.items;
    size_t count = link->obstacle ? 0 : link->catalog.categories.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && have_same_class(&all[first], &all[end]))
            end++;
        merge_family(link, (struct family){class_at(&link->catalog, all[first].class_place),
                                           &all[first], end - first});
    }
    if (link->settings.verbose)
        report(link);
}
