#include "tool/report/parts.h"

#include "tool/report/swizzle_list.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static struct step_facts *begin_step(struct entry *entry, enum step_kind kind) {
    struct step_facts *step = NEW(struct step_facts);
    *step = (struct step_facts){
        .kind = kind, .name = entry->name, .image = entry->image, .process = entry->process};
    entry->item = step;
    return step;
}

static void write_load(json_t *object, const struct entry *entry) {
    const struct step_facts *load = entry->item;
    set_field(object, "class", text_json(load->class_name));
    set_field(object, "category", text_json(load->category));
    set_field(object, "origin", text_json(load->origin));
}

// The name alone is enough, so that an entry can be added by hand.
static void read_load(struct saved_entry saved, struct entry *entry) {
    struct step_facts *load = begin_step(entry, STEP_LOAD);
    const char *label = after(load->name, "+[");
    if (!label || !ends_with(label, " load]"))
        fail("%s: '%s' is not the name of a +load method", saved.path, load->name);
    label = arena_copy(label, strlen(label) - strlen(" load]"));
    const char *open = ends_with(label, ")") ? strchr(label, '(') : NULL;
    load->class_name = open ? arena_copy(label, open - label) : label;
    load->category = open ? arena_copy(open + 1, strlen(open) - 2) : NULL;
    load->origin = open ? label : optional_text(saved, "origin");
}

static const char *remark_on_load(const struct entry *entry) {
    const char *category = merged_from(entry->item);
    return category ? format("merged from %s", category) : NULL;
}

static void write_initializer(json_t *object, const struct entry *entry) {
    set_field(object, "symbol", text_json(((const struct step_facts *)entry->item)->symbol));
}

static void read_initializer(struct saved_entry saved, struct entry *entry) {
    begin_step(entry, STEP_INITIALIZER)->symbol = optional_text(saved, "symbol");
}

static const char *remark_on_initializer(const struct entry *entry) {
    return same(entry->name, UNNAMED) ? "a dSYM or a link map would name it" : NULL;
}

static void write_swizzle(json_t *object, const struct entry *entry) {
    add_swizzle_fields(object, entry->item);
}

static void read_swizzle(struct saved_entry saved, struct entry *entry) {
    struct swizzle *swizzle = NEW(struct swizzle);
    *swizzle = (struct swizzle){.by = optional_text(saved, "by"),
                                .is_at_launch = saved_flag(saved, "at_launch")};
    entry->item = swizzle;
}

static const char *remark_on_swizzle(const struct entry *entry) {
    const struct swizzle *swizzle = entry->item;
    return format("by %s%s", swizzle->by, swizzle->is_at_launch ? ", at launch" : "");
}

const struct part_format part_formats[PART_COUNT] = {
    [PART_LOADS] = {"+load methods", "+load methods", write_load, read_load, remark_on_load},
    [PART_INITIALIZERS] = {"Initializers", "initializers", write_initializer, read_initializer,
                           remark_on_initializer},
    [PART_SWIZZLES] = {"Swizzles", "swizzles", write_swizzle, read_swizzle, remark_on_swizzle},
};

const char *change_word(enum change_kind kind) {
    static const char *const words[] = {[CHANGE_ADDED] = "added",
                                        [CHANGE_REMOVED] = "removed",
                                        [CHANGE_CHANGED] = "changed",
                                        [CHANGE_MOVED] = "moved",
                                        [CHANGE_REORDERED] = "reordered"};
    return words[kind];
}

static void add_row(struct change_section *section, enum change_kind kind, const char *name,
                    struct location image, const char *remark) {
    APPEND(section->rows, (struct change_row){kind, name, place_text(image), remark ? remark : ""});
}

static const char *remark_on_added(enum part_id id, const struct entry *entry) {
    string_vector remarks = {0};
    const char *candidates[] = {source_text(entry->image), part_formats[id].remark(entry)};
    for (size_t index = 0; index < COUNT_OF(candidates); index++)
        if (candidates[index])
            APPEND(remarks, candidates[index]);
    return join(remarks, ", ");
}

static struct change_section part_section(const struct changes *changes, enum part_id id) {
    struct change_section section = {.heading = part_formats[id].heading};
    FOR_EACH (entry, changes->parts[id].added)
        add_row(&section, CHANGE_ADDED, entry.name, entry.image, remark_on_added(id, &entry));
    FOR_EACH (entry, changes->parts[id].removed)
        add_row(&section, CHANGE_REMOVED, entry.name, entry.image, NULL);
    if (id == PART_LOADS)
        FOR_EACH (move, changes->moved_loads)
            add_row(&section, CHANGE_MOVED, move.to.name, move.to.image,
                    format("was %s; merging only", move.from.name));
    FOR_EACH (change, changes->parts[id].reordered)
        add_row(&section, CHANGE_REORDERED, change.entry.name, change.entry.image,
                reordering_text(change));
    return section;
}

static struct change_section category_section(const struct changes *changes) {
    struct change_section section = {.heading = "Categories"};
    FOR_EACH (entry, changes->added_categories)
        add_row(&section, CHANGE_ADDED, source_label(entry.class_name, entry.name), entry.image,
                NULL);
    FOR_EACH (entry, changes->removed_categories)
        add_row(&section, CHANGE_REMOVED, source_label(entry.class_name, entry.name), entry.image,
                NULL);
    return section;
}

static struct change_section cost_section(const struct changes *changes) {
    struct change_section section = {.heading = "Images"};
    FOR_EACH (change, changes->costs) {
        enum change_kind kind = CHANGE_CHANGED;
        if (!change.old || !change.new)
            kind = change.new ? CHANGE_ADDED : CHANGE_REMOVED;
        APPEND(section.rows,
               (struct change_row){kind, change.image.name, "", cost_change_text(change)});
    }
    return section;
}

// New findings are told in full, apart from the sections.
static struct change_section finding_section(const struct changes *changes) {
    struct change_section section = {.heading = "Findings"};
    FOR_EACH (finding, changes->removed_findings)
        add_row(&section, CHANGE_REMOVED, finding.name, finding.image, finding.rule->name);
    return section;
}

change_sections list_change_sections(const struct changes *changes) {
    change_sections all = {0}, filled = {0};
    for (enum part_id id = 0; id < PART_COUNT; id++)
        APPEND(all, part_section(changes, id));
    APPEND(all, category_section(changes));
    APPEND(all, cost_section(changes));
    APPEND(all, finding_section(changes));
    FOR_EACH (section, all)
        if (section.rows.count)
            APPEND(filled, section);
    return filled;
}
