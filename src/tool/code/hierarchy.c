#include "tool/code/hierarchy.h"

#include "tool/support/text.h"

static void add_methods(struct unit *unit, const char *class_name, const struct members *members,
                        const char *category) {
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, members->methods[side]) {
            struct implementation *added = NEW(struct implementation);
            *added =
                (struct implementation){class_name,
                                        method.name,
                                        side,
                                        {unit, method.implementation},
                                        method.origin && *method.origin ? method.origin : category};
            *table_place_number(&unit->methods, method.implementation) = added;
            implementation_vector **list =
                (implementation_vector **)table_place(&unit->scope->implementations, method.name);
            if (!*list)
                *list = NEW(implementation_vector);
            APPEND(**list, added);
        }
    }
}

static void add_class(struct unit *unit, struct class_def *def) {
    if (table_get_number(&unit->classes, def->address))
        return;
    *table_place(&unit->scope->classes, def->name) = def;
    *table_place_number(&unit->classes, def->address) = def;
    *table_place_number(&unit->classes, def->metaclass) = def;
    if (def->superclass.name)
        *table_place(&unit->scope->subclassed, def->superclass.name) = def;
    add_methods(unit, def->name, &def->members, NULL);
}

static void index_classes(struct scope *scope) {
    if (scope->has_classes)
        return;
    scope->has_classes = true;
    FOR_EACH (unit, scope->units) {
        FOR_EACH (def, unit->image->classes)
            add_class(unit, def);
        FOR_EACH (def, unit->image->nonlazy_classes)
            add_class(unit, def);
    }
    // Categories come last, as they are found first.
    FOR_EACH (unit, scope->units)
        FOR_EACH (def, unit->image->categories)
            if (def->target.name)
                add_methods(unit, def->target.name, &def->members, def->name);
}

const char *class_at(struct code_place place, bool *is_meta) {
    index_classes(place.unit->scope);
    const struct class_def *def = table_get_number(&place.unit->classes, place.address);
    *is_meta = def && def->address != place.address;
    return def ? def->name : NULL;
}

const struct class_def *class_named(struct scope *scope, const char *name) {
    index_classes(scope);
    return table_get(&scope->classes, name);
}

bool has_subclass(struct scope *scope, const char *name) {
    index_classes(scope);
    return table_get(&scope->subclassed, name);
}

bool inherits_from(struct scope *scope, const char *name, const char *ancestor) {
    for (unsigned depth = 0; name && !same(name, ancestor) && depth < MAX_NESTING; depth++) {
        const struct class_def *def = class_named(scope, name);
        name = def ? def->superclass.name : NULL;
    }
    return same(name, ancestor);
}

const struct implementation *method_at(struct code_place place) {
    index_classes(place.unit->scope);
    return table_get_number(&place.unit->methods, place.address);
}

implementation_vector implementations_of(struct scope *scope, const char *selector) {
    index_classes(scope);
    const implementation_vector *list = table_get(&scope->implementations, selector);
    return list ? *list : (implementation_vector){0};
}

static const struct implementation *own_implementation(struct scope *scope, const char *class_name,
                                                       enum side side, const char *selector) {
    const implementation_vector list = implementations_of(scope, selector);
    for (size_t i = list.count; i-- > 0 && spend(list.items[i]->code, 1);)
        if (list.items[i]->side == side && same(list.items[i]->class_name, class_name))
            return list.items[i];
    return NULL;
}

const struct implementation *find_implementation(struct scope *scope, const char *class_name,
                                                 enum side side, const char *selector) {
    if (!implementations_of(scope, selector).count)
        return NULL;
    for (unsigned depth = 0; class_name && depth < MAX_NESTING; depth++) {
        const struct implementation *found = own_implementation(scope, class_name, side, selector);
        if (found)
            return found;
        const struct class_def *def = class_named(scope, class_name);
        // What lies between a class that is not here and the root is unknown.
        if (!def)
            return own_implementation(scope, "NSObject", side, selector);
        class_name = def->superclass.name;
    }
    return NULL;
}
