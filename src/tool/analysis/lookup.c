#include "tool/analysis/lookup.h"

#include "tool/analysis/system_classes.h"
#include "tool/support/text.h"

size_t layer_count(const struct class_node *node) {
    return node->categories.count + (node->def != NULL);
}

struct layer layer_at(const struct class_node *node, size_t index) {
    if (index == node->categories.count)
        return (struct layer){&node->def->members, ORIGIN_CLASS, node->module, node->def->file};
    struct attachment attachment = node->categories.items[node->categories.count - 1 - index];
    const struct category_def *category = attachment.category;
    return (struct layer){&category->members, category->name, attachment.module, category->file};
}

static const struct class_node *find_unseen(const struct launch *launch, const char *name) {
    const struct class_node *node = find_class(launch, name);
    return node && !node->def ? node : NULL;
}

const struct class_node *next_in_lookup(const struct launch *launch,
                                        const struct class_node *node) {
    if (node->def || same(node->name, "NSObject") || same(node->name, "NSProxy"))
        return node->superclass;
    for (const char *name = node->name; (name = system_superclass(name));) {
        const struct class_node *ancestor = find_unseen(launch, name);
        if (ancestor)
            return ancestor;
    }
    return find_unseen(launch, "NSObject");
}

// An object does not say where a class will come from. Apple reserves the prefixes of two letters.
static bool has_system_prefix(const char *name) {
    name += *name == '_';
    size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return capitals > 2 && is_one_of(arena_copy(name, 2), "NS UI CA CI CL AV WK MK SK UN PH");
}

bool is_system_class(const struct launch *launch, const struct class_node *node) {
    if (node->def)
        return node->module->is_system;
    if (system_library_with_class(launch, node->name))
        return true;
    FOR_EACH (attachment, node->categories)
        FOR_EACH (need, attachment.module->needs)
            if (need.dependency.name == attachment.category->target.library)
                return need.is_system || (need.module && need.module->is_system);
    return is_known_system_class(node->name) || has_system_prefix(node->name);
}

struct location locate_members(struct study *study, const struct image *file,
                               const struct members *members) {
    for (enum side side = 0; side < SIDE_COUNT && file->kind != IMAGE_OBJECT; side++) {
        method_vector methods = members->methods[side];
        if (methods.count)
            return locate(study, file, methods.items[methods.count - 1].implementation);
    }
    return location_of(file);
}

size_t count_methods(const struct members *members) {
    return members->methods[SIDE_INSTANCE].count + members->methods[SIDE_CLASS].count;
}

size_t count_shared_methods(const struct members *a, const struct members *b) {
    size_t shared = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct table names = {0};
        FOR_EACH (method, a->methods[side])
            *table_place(&names, method.name) = &names;
        FOR_EACH (method, b->methods[side])
            shared += table_get(&names, method.name) != NULL;
    }
    return shared;
}

bool can_clash(enum side side, const char *selector) {
    return side != SIDE_CLASS || !same(selector, "load");
}

static bool share_list(definition_vector definitions, size_t first) {
    return first + 1 < definitions.count &&
           definitions.items[first].layer.members == definitions.items[first + 1].layer.members;
}

// A linker may give identical functions one address, and then no symbol tells them apart.
static bool shares_code(definition_vector definitions, size_t index) {
    uint64_t address = definitions.items[index].method->implementation;
    return (index && definitions.items[index - 1].method->implementation == address) ||
           (index + 1 < definitions.count &&
            definitions.items[index + 1].method->implementation == address);
}

static const char *symbol_of(struct definition definition) {
    method_vector of_class = definition.layer.members->methods[SIDE_CLASS];
    uintptr_t offset = (uintptr_t)definition.method - (uintptr_t)of_class.items;
    enum side side = offset < of_class.count * sizeof *of_class.items ? SIDE_CLASS : SIDE_INSTANCE;
    return method_label(side, definition.label, definition.method->name);
}

void name_definitions(struct study *study, const struct class_node *node,
                      definition_vector definitions) {
    for (size_t index = 0; index < definitions.count; index++) {
        struct definition *definition = &definitions.items[index];
        const struct image *file =
            definition->method->file ? definition->method->file : definition->layer.file;
        const char *host = definition->layer.host, *origin = definition->method->origin;
        if (!origin && !shares_code(definitions, index))
            origin = origin_of(study, file, node->name, definition->method);
        definition->list = source_label(node->name, host);
        definition->is_named = origin;
        if (!origin)
            origin = share_list(definitions, index) ? "?" : host;
        definition->label = source_label(node->name, origin);
        definition->image = locate_method(study, file, definition->method, symbol_of(*definition));
    }
}

definition_vector find_definitions(struct study *study, const struct class_node *node,
                                   enum side side, const char *selector) {
    definition_vector definitions = {0};
    for (size_t index = 0; index < layer_count(node); index++) {
        struct layer layer = layer_at(node, index);
        const method_vector *methods = &layer.members->methods[side];
        FOR_EACH (method, *methods)
            if (same(method.name, selector))
                APPEND(definitions,
                       (struct definition){.layer = layer, .method = &methods->items[method_at]});
    }
    name_definitions(study, node, definitions);
    return definitions;
}

bool layer_order_is_settled(const struct launch *launch, struct layer first, struct layer second) {
    if (!*second.host)
        return true;
    if (first.module != second.module)
        return order_is_settled(launch, first.module, second.module);
    return !launch->link_order_is_open || first.file == second.file ||
           !(first.file->archive || second.file->archive);
}

static struct fact doubt(struct definition winner, struct definition other) {
    struct fact fact = FACT(FACT_ORDER_OF_MEMBERS_IS_OPEN, .is_inferred = true,
                            .subject = winner.label, .other = other.label);
    if (winner.layer.module != other.layer.module) {
        fact.kind = FACT_ORDER_OF_IMAGES_IS_OPEN;
        APPEND(fact.names, location_of(winner.layer.file).owner);
        APPEND(fact.names, location_of(other.layer.file).owner);
    }
    return fact;
}

static enum fact_kind why_attached_later(const struct launch *launch, const struct module *later,
                                         const struct module *earlier) {
    if (earlier->is_system)
        return FACT_IMAGE_BEATS_SYSTEM;
    if (later->root != earlier->root)
        return FACT_IMAGE_OPENED_LATER;
    if (later->image->format == FORMAT_MACHO)
        return FACT_IMAGE_LOADED_EARLIER;
    return depends_on(launch, later, earlier) ? FACT_IMAGE_DEPENDS_ON
                                              : FACT_IMAGE_INITIALIZED_LATER;
}

// On Linux a library's category beats that of a library that it needs (R16). On Apple's systems the
// one that is loaded first wins. They differ where a library is loaded ahead of its user.
static void add_platform_difference(struct verdict *verdict, const struct launch *launch,
                                    struct definition winner, struct definition second) {
    const struct module *won = winner.layer.module, *lost = second.layer.module;
    if (won == lost || !*second.layer.host || lost->is_system || won->root != lost->root)
        return;
    if (won->image->format == FORMAT_ELF && lost->index < won->index)
        APPEND(verdict->reasons, FACT(FACT_APPLE_WOULD_DIFFER, .subject = second.label,
                                      .file = lost->image->name, .other = won->image->name));
    if (won->image->format == FORMAT_MACHO && depends_on(launch, lost, won))
        APPEND(verdict->reasons, FACT(FACT_LINUX_WOULD_DIFFER, .subject = second.label,
                                      .file = lost->image->name, .other = won->image->name));
}

static struct fact settled_reason(const struct launch *launch, struct definition winner,
                                  struct definition second) {
    const struct module *later = winner.layer.module, *earlier = second.layer.module;
    if (winner.layer.members == second.layer.members)
        return FACT(winner.is_named ? FACT_FIRST_ENTRY_WINS : FACT_FIRST_UNNAMED_ENTRY_WINS,
                    .subject = winner.list);
    if (!*second.layer.host)
        return FACT(same(second.label, second.list) ? FACT_CATEGORY_BEATS_CLASS
                                                    : FACT_CATEGORY_BEATS_MERGED,
                    .subject = second.label);
    if (later == earlier)
        return FACT(FACT_LINKED_LATER, .subject = winner.list, .other = second.list);
    return FACT(why_attached_later(launch, later, earlier), .subject = later->image->name,
                .other = earlier->image->name);
}

struct verdict judge(const struct launch *launch, definition_vector definitions) {
    struct verdict verdict = {0};
    struct definition winner = definitions.items[0];
    for (size_t index = 1; index < definitions.count; index++) {
        struct definition other = definitions.items[index];
        verdict.is_merged |= share_list(definitions, index - 1);
        if (!verdict.reasons.count && !layer_order_is_settled(launch, winner.layer, other.layer))
            APPEND(verdict.reasons, doubt(winner, other));
    }
    verdict.is_settled = !verdict.reasons.count;
    if (verdict.is_settled) {
        APPEND(verdict.reasons, settled_reason(launch, winner, definitions.items[1]));
        add_platform_difference(&verdict, launch, winner, definitions.items[1]);
    }
    return verdict;
}
