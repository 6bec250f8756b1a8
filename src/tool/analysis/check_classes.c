// Classes and categories that are there twice, and +load where Swift forbids it.
#include "tool/analysis/findings.h"

#include "tool/support/text.h"

static struct contender copy_of_class(struct study *study, const struct class_node *node) {
    struct location image = locate_members(study, node->def->file, &node->def->members);
    return (struct contender){image.name, image, false};
}

static void report_duplicate(struct study *study, const struct launch *launch,
                             const struct class_node *first, finding_vector *findings) {
    const struct class_node *keeper = keeper_of_name(launch, first);
    contender_vector copies = {0};
    APPEND(copies, copy_of_class(study, keeper));
    bool is_settled = true, is_one_link = true;
    for (const struct class_node *node = first; node; node = node->namesake) {
        if (node == keeper)
            continue;
        APPEND(copies, copy_of_class(study, node));
        is_settled &= order_is_settled(launch, node->module, keeper->module);
        is_one_link &= node->module == keeper->module && node->def->file->kind == IMAGE_OBJECT;
    }
    struct finding *finding =
        add_finding(findings, RULE_DUPLICATE_CLASS, first->name, copies.items[0].image,
                    FACT(is_one_link ? FACT_CLASS_IN_OBJECTS : FACT_CLASS_IN_IMAGES),
                    is_one_link ? FACT_ADVICE_KEEP_ONE : FACT_ADVICE_LINK_ONCE);
    finding->contenders = copies;
    finding->cause = shared_cause(FACT_CAUSE_COPIES, copies);
    finding->is_settled = is_settled && !is_one_link;
    if (!is_settled && !is_one_link)
        APPEND(finding->reasons, FACT(FACT_KEEPER_IS_OPEN));
}

// The system's images are mapped first, so its class keeps the name.
static void report_taken_name(struct study *study, const struct class_node *node,
                              const char *library, finding_vector *findings) {
    struct contender own = copy_of_class(study, node);
    struct location system = {
        .path = library, .name = path_name(library), .owner = path_name(library)};
    struct finding *finding =
        add_finding(findings, RULE_DUPLICATE_CLASS, node->name, own.image,
                    FACT(FACT_CLASS_IN_SYSTEM, .file = system.name), FACT_ADVICE_PREFIX_CLASS);
    APPEND(finding->contenders, (struct contender){system.name, system, false});
    APPEND(finding->contenders, own);
    finding->cause = FACT(FACT_CAUSE_SYSTEM_NAMES, .subject = own.image.owner);
}

void check_duplicate_classes(struct study *study, const struct launch *launch,
                             finding_vector *findings) {
    FOR_EACH (node, launch->nodes) {
        if (!node->def || node->module->is_system)
            continue;
        const char *library = system_library_with_class(launch, node->name);
        if (library)
            report_taken_name(study, node, library, findings);
        else if (node->namesake && find_class(launch, node->name) == node)
            report_duplicate(study, launch, node, findings);
    }
}

// Two versions of a category differ by some methods, and a link may have merged more into either.
// Two vendors' categories that happen to share a name share few methods or none.
bool are_copies(struct layer a, struct layer b) {
    if (!*a.host || !same(a.host, b.host) || a.file == b.file)
        return false;
    if (a.module == b.module && same_owner(location_of(a.file), location_of(b.file)))
        return false;
    size_t shared = count_shared_methods(a.members, b.members);
    size_t in_a = count_methods(a.members), in_b = count_methods(b.members);
    if (load_method(a.members) && load_method(b.members) && in_a + in_b > 2)
        return 2 * (shared - 1) >= (in_a < in_b ? in_a : in_b) && shared > 1;
    return 2 * shared > (in_a < in_b ? in_a : in_b);
}

typedef VECTOR(struct layer) layer_vector;

static void report_copies(struct study *study, const struct launch *launch,
                          const struct class_node *node, layer_vector layers,
                          finding_vector *findings) {
    contender_vector copies = {0};
    bool is_settled = true;
    FOR_EACH (copy, layers) {
        struct location image = locate_members(study, copy.file, copy.members);
        APPEND(copies, (struct contender){image.name, image, false});
        is_settled &= !copy_at || layer_order_is_settled(launch, layers.items[0], copy);
    }
    struct layer winner = layers.items[0];
    bool is_one_link = winner.module == layers.items[layers.count - 1].module;
    struct finding *finding = add_finding(
        findings, RULE_DUPLICATE_CATEGORY, source_label(node->name, winner.host),
        locate_members(study, winner.file, winner.members), FACT(FACT_CATEGORY_IN_IMAGES),
        is_one_link ? FACT_ADVICE_KEEP_ONE : FACT_ADVICE_LINK_ONCE);
    if (load_method(winner.members))
        APPEND(finding->reasons, FACT(FACT_LOAD_RUNS_FOR_EACH_COPY));
    finding->contenders = copies;
    finding->cause = shared_cause(FACT_CAUSE_COPIES, copies);
    finding->is_settled = is_settled;
}

// Copies of a category have a method in common, so each is compared only with the first category
// that has the same name and one of its methods.
static layer_vector *family_of(struct table *families, struct layer layer) {
    layer_vector *family = NULL, *last_tried = NULL;
    string_vector keys = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, layer.members->methods[side])
            APPEND(keys, method_label(side, layer.host, method.name));
    FOR_EACH (key, keys) {
        layer_vector *candidate = table_get(families, key);
        if (!family && candidate && candidate != last_tried &&
            are_copies(candidate->items[0], layer))
            family = candidate;
        last_tried = candidate ? candidate : last_tried;
    }
    if (!family)
        family = NEW(layer_vector);
    FOR_EACH (key, keys)
        if (!table_get(families, key))
            *table_place(families, key) = family;
    return family;
}

static void check_categories_of(struct study *study, const struct launch *launch,
                                const struct class_node *node, finding_vector *findings) {
    struct table name_counts = {0}, families = {0};
    FOR_EACH (attachment, node->categories) {
        void **place = table_place(&name_counts, attachment.category->name);
        *place = (void *)((size_t)*place + 1);
    }
    VECTOR(layer_vector *) repeated = {0};
    for (size_t index = 0; index < node->categories.count; index++) {
        struct layer layer = layer_at(node, index);
        if (layer.module->is_system || (size_t)table_get(&name_counts, layer.host) < 2)
            continue;
        layer_vector *family = family_of(&families, layer);
        APPEND(*family, layer);
        if (family->count == 2)
            APPEND(repeated, family);
    }
    FOR_EACH (family, repeated)
        report_copies(study, launch, node, *family, findings);
}

void check_duplicate_categories(struct study *study, const struct launch *launch,
                                finding_vector *findings) {
    FOR_EACH (node, launch->nodes)
        if (node->categories.count > 1 && !node->is_absent)
            check_categories_of(study, launch, node, findings);
}

// R25.
void check_swift_loads(struct study *study, const struct launch *launch, finding_vector *findings) {
    FOR_EACH (turn, launch->turns) {
        if (!turn.category || !turn.load || !turn.node->is_swift)
            continue;
        const char *label = source_label(turn.node->name, turn.category->name);
        add_finding(findings, RULE_SWIFT_CATEGORY_LOAD, method_label(SIDE_CLASS, label, "load"),
                    locate(study, turn.category->file, turn.load->implementation),
                    FACT(FACT_SWIFT_CLASS_FORBIDS_LOAD, .subject = turn.node->name),
                    FACT_ADVICE_MOVE_LOAD);
    }
}
