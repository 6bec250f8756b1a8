#include "tool/analysis/lookup.h"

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

const struct class_node *next_in_lookup(const struct launch *launch,
                                        const struct class_node *node) {
    if (node->def || same(node->name, "NSObject") || same(node->name, "NSProxy"))
        return node->superclass;
    return table_get(&launch->unseen, "NSObject");
}

static bool share_list(definition_vector definitions, size_t first) {
    return first + 1 < definitions.count &&
           definitions.items[first].layer.members == definitions.items[first + 1].layer.members;
}

void name_definitions(const struct launch *launch, const struct class_node *node,
                      definition_vector definitions) {
    for (size_t index = 0; index < definitions.count; index++) {
        struct definition *definition = &definitions.items[index];
        const char *origin = definition->method->origin, *host = definition->layer.host;
        const struct fold *fold =
            origin && !same(origin, host) ? find_fold(launch, node->name, origin) : NULL;
        definition->image = location_of(fold ? fold->file : definition->layer.file);
        definition->list = source_label(node->name, host);
        definition->is_named = origin;
        if (!origin)
            origin = share_list(definitions, index) ? "?" : host;
        definition->label = source_label(node->name, origin);
    }
}

definition_vector find_definitions(const struct launch *launch, const struct class_node *node,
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
    name_definitions(launch, node, definitions);
    return definitions;
}

// Why the files do not settle that `winner` beats `other`, or null if they do.
static const char *doubt(const struct launch *launch, struct definition winner,
                         struct definition other) {
    if (!*other.layer.host)
        return NULL;
    const struct image *first = winner.layer.file, *second = other.layer.file;
    if (winner.layer.module == other.layer.module) {
        if (!launch->link_order_is_open || first == second || !(first->archive || second->archive))
            return NULL;
        return format("The files do not settle the winner: the last-linked category wins, and "
                      "linkers order archive members differently. In member order %s beats %s; "
                      "--linker predicts one linker.",
                      winner.label, other.label);
    }
    if (order_is_settled(launch, winner.layer.module, other.layer.module))
        return NULL;
    return format("The files do not settle the winner: neither %s nor %s depends on the other, so "
                  "either's categories may attach last. In the order of initialization %s beats "
                  "%s.",
                  first->name, second->name, winner.label, other.label);
}

static const char *settled_reason(const struct launch *launch, struct definition winner,
                                  struct definition second) {
    const struct module *later = winner.layer.module, *earlier = second.layer.module;
    if (winner.layer.members == second.layer.members)
        return format("The link merged these into the method list of %s, where the first entry "
                      "wins.%s",
                      winner.list,
                      winner.is_named ? "" : " Without symbols the file does not say whose it is.");
    if (!*second.layer.host)
        return same(second.label, second.list)
                   ? "A category's method wins over the class's own."
                   : format("A category that stays wins over %s, which the link merged into the "
                            "class.",
                            second.label);
    if (later == earlier)
        return format("%s comes after %s in the category list, which follows link order, and the "
                      "last to attach wins.",
                      winner.list, second.list);
    const char *how = depends_on(launch, later, earlier) ? "depends on"
                      : later->root != earlier->root     ? "is opened after"
                                                         : "is initialized after";
    return format("%s %s %s, so its categories attach later, and the last to attach wins.",
                  later->image->name, how, earlier->image->name);
}

struct verdict judge(const struct launch *launch, definition_vector definitions) {
    struct verdict verdict = {0};
    for (size_t index = 1; index < definitions.count; index++) {
        verdict.is_merged |= share_list(definitions, index - 1);
        if (!verdict.reason)
            verdict.reason = doubt(launch, definitions.items[0], definitions.items[index]);
    }
    verdict.is_settled = !verdict.reason;
    if (verdict.is_settled)
        verdict.reason = settled_reason(launch, definitions.items[0], definitions.items[1]);
    return verdict;
}
