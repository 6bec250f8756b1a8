#include "tool/code/fields.h"

#include "tool/code/hierarchy.h"
#include "tool/support/text.h"

static bool is_argument(const struct expression *value) {
    while (value && value->kind == EXPRESSION_COMPUTE)
        value = value->a;
    return value && value->kind == EXPRESSION_ENTRY;
}

// A second store spoils the variable, unless it is the same one on another branch.
static void add_store(struct table *fields, uint64_t offset, struct field store) {
    struct field **known = (struct field **)table_place_number(fields, offset);
    if (!*known)
        *(*known = NEW(struct field)) = store;
    else if ((*known)->init != store.init || !same_formula((*known)->value, store.value))
        (*known)->init = NULL;
}

// Any store at a variable's offset counts, since it is seldom known to what object it goes.
static void add_method(struct table *fields, const struct implementation *method) {
    struct function *function = function_at(method->code);
    FOR_EACH (store, function->stores) {
        bool is_given = after(method->selector, "init") && is_argument(store.value);
        if (has_offset(store.address))
            add_store(fields, store.address->b->number,
                      (struct field){is_given ? function : NULL, store.value});
    }
    FOR_EACH (call, function->calls) {
        if (!call->name || !after(call->name, "objc_setProperty"))
            continue;
        const struct expression *offset =
            argument_of(call, same(call->name, "objc_setProperty") ? 2 : 3);
        if (offset && offset->kind == EXPRESSION_NUMBER)
            add_store(fields, offset->number, (struct field){0});
    }
}

static struct table *read_fields(struct scope *scope, const struct class_def *def) {
    struct table *fields = NEW(struct table);
    FOR_EACH (listed, def->members.methods[SIDE_INSTANCE]) {
        // A property has a setter whether or not anything uses it.
        if (same(listed.name, ".cxx_destruct") ||
            (after(listed.name, "set") && !senders_of(scope, listed.name).count))
            continue;
        const struct implementation *method =
            find_implementation(scope, def->name, SIDE_INSTANCE, listed.name);
        if (method && is_code(method->code))
            add_method(fields, method);
    }
    return fields;
}

struct field field_at(struct scope *scope, const char *class_name, uint64_t offset) {
    const struct class_def *def = class_named(scope, class_name);
    if (!def || has_subclass(scope, class_name))
        return (struct field){0};
    struct table *fields = table_get(&scope->fields, class_name);
    if (!fields) {
        fields = read_fields(scope, def);
        *table_place(&scope->fields, class_name) = fields;
    }
    const struct field *field = table_get_number(fields, offset);
    return field ? *field : (struct field){0};
}
