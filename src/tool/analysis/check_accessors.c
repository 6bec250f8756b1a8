// Properties that a category declares and nothing implements. The compiler makes accessors for a
// class's properties but not for a category's.
#include "tool/analysis/findings.h"

#include "tool/analysis/system_classes.h"
#include "tool/support/text.h"

#include <ctype.h>

struct accessors {
    const char *getter, *setter; // No setter if it is read-only.
};

// The names that one side of a class has, in all its layers.
struct names {
    struct table selectors;
    struct table excused; // Properties that a protocol brought along, or that a layer provides.
};

struct checker {
    struct study *study;
    const struct launch *launch;
    struct table names[SIDE_COUNT];     // By the address of the node.
    struct table of_unseen[SIDE_COUNT]; // The selectors of all categories on unseen classes.
    bool has_unseen[SIDE_COUNT];
};

// The attributes begin with the type, in which a quoted name or a C++ template may hold commas.
static const char *after_type(const char *attributes) {
    int depth = 0;
    bool is_quoted = false;
    for (; *attributes && (*attributes != ',' || depth > 0 || is_quoted); attributes++) {
        is_quoted ^= *attributes == '"';
        depth += !is_quoted * (!!strchr("{([", *attributes) - !!strchr("})]", *attributes));
    }
    return attributes;
}

static bool is_provided(struct property_def property) {
    const char *attributes = after_type(property.attributes);
    return strstr(attributes, ",D") || strstr(attributes, ",V");
}

static struct accessors accessors_of(struct property_def property) {
    const char *name = property.name;
    struct accessors accessors = {
        name, format("set%c%s:", toupper((unsigned char)*name), name + (*name != 0))};
    bool is_read_only = false;
    string_vector attributes = split(after_type(property.attributes), ",");
    FOR_EACH (attribute, attributes) {
        is_read_only |= *attribute == 'R';
        if (*attribute == 'G')
            accessors.getter = attribute + 1;
        else if (*attribute == 'S')
            accessors.setter = attribute + 1;
    }
    if (is_read_only)
        accessors.setter = NULL;
    return accessors;
}

static void excuse_protocols(struct names *names, enum side side, protocol_vector protocols,
                             struct table *visited) {
    FOR_EACH (protocol, protocols) {
        void **place = table_place_number(visited, (uintptr_t)protocol);
        if (*place)
            continue;
        *place = protocol;
        FOR_EACH (property, protocol->properties[side])
            *table_place(&names->excused, property.name) = names;
        excuse_protocols(names, side, protocol->parents, visited);
    }
}

static const struct names *names_of(struct checker *checker, const struct class_node *node,
                                    enum side side) {
    void **place = table_place_number(&checker->names[side], (uintptr_t)node);
    if (*place)
        return *place;
    struct names *names = *place = NEW(struct names);
    struct table visited = {0};
    for (size_t index = 0; index < layer_count(node); index++) {
        const struct members *members = layer_at(node, index).members;
        FOR_EACH (method, members->methods[side])
            *table_place(&names->selectors, method.name) = names;
        FOR_EACH (property, members->properties[side])
            if (strstr(after_type(property.attributes), ",D"))
                *table_place(&names->excused, property.name) = names;
        excuse_protocols(names, side, members->protocols, &visited);
    }
    return names;
}

// A class that we know nothing of may descend from any other that was not seen.
static bool any_unseen_class_has(struct checker *checker, enum side side, const char *selector) {
    struct table *selectors = &checker->of_unseen[side];
    if (!checker->has_unseen[side]) {
        checker->has_unseen[side] = true;
        FOR_EACH (node, checker->launch->nodes)
            for (size_t index = 0; !node->def && index < node->categories.count; index++)
                FOR_EACH (method, node->categories.items[index].category->members.methods[side])
                    *table_place(selectors, method.name) = selectors;
    }
    return table_get(selectors, selector);
}

static bool responds(struct checker *checker, const struct class_node *node, enum side side,
                     const char *selector) {
    for (; node; node = next_in_lookup(checker->launch, node)) {
        if (table_get(&names_of(checker, node, side)->selectors, selector))
            return true;
        if (node->def)
            continue;
        if (system_definer(node->name, side, selector) ||
            (!is_known_system_class(node->name) && any_unseen_class_has(checker, side, selector)))
            return true;
    }
    return false;
}

// The class or ancestor whose methods were not seen. Null if there is none.
static const struct class_node *first_unseen(const struct class_node *node) {
    while (node && node->def)
        node = node->superclass;
    return node;
}

static void check_property(struct checker *checker, const struct class_node *node,
                           struct layer layer, enum side side, struct property_def property,
                           finding_vector *findings) {
    if (is_provided(property) || table_get(&names_of(checker, node, side)->excused, property.name))
        return;
    struct accessors accessors = accessors_of(property);
    const char *selectors[] = {accessors.getter, accessors.setter};
    string_vector missing = {0};
    for (size_t index = 0; index < COUNT_OF(selectors); index++)
        if (selectors[index] && !responds(checker, node, side, selectors[index]))
            APPEND(missing, method_label(side, node->name, selectors[index]));
    // A class's own list may hold what a link merged in. But it may also repeat a property of a
    // system superclass, so there it takes a known ancestry to tell.
    const struct class_node *unseen = first_unseen(node);
    bool is_settled = !unseen || (unseen != node && same(unseen->name, "NSObject"));
    if (!missing.count || (!*layer.host && !is_settled))
        return;

    struct location image = locate_members(checker->study, layer.file, layer.members);
    struct finding *finding = add_finding(
        findings, RULE_MISSING_ACCESSOR, format("%s.%s", node->name, property.name), image,
        FACT(*layer.host ? FACT_ACCESSORS_MISSING : FACT_MERGED_ACCESSORS_MISSING,
             .subject = source_label(node->name, layer.host), .names = missing),
        FACT_ADVICE_WRITE_ACCESSORS);
    APPEND(finding->reasons,
           is_settled ? FACT(FACT_USE_RAISES) : FACT(FACT_USE_MAY_RAISE, .subject = unseen->name));
    finding->cause = FACT(FACT_CAUSE_ACCESSORS, .subject = image.owner);
    finding->is_settled = is_settled;
}

void check_accessors(struct study *study, const struct launch *launch, finding_vector *findings) {
    struct checker checker = {.study = study, .launch = launch};
    FOR_EACH (node, launch->nodes) {
        for (size_t index = 0; index < layer_count(node) && !node->is_absent; index++) {
            struct layer layer = layer_at(node, index);
            if (layer.module->is_system || (!*layer.host && node->is_swift))
                continue;
            for (enum side side = 0; side < SIDE_COUNT; side++)
                FOR_EACH (property, layer.members->properties[side])
                    check_property(&checker, node, layer, side, property, findings);
        }
    }
}
