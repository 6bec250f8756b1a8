#include "tool/code/scope.h"

#include "tool/support/by_address.h"
#include "tool/support/text.h"

enum { STEPS_FOR_ANY_SCOPE = 20000000, STEPS_FOR_A_BYTE = 16 };

struct unit *add_unit(struct scope *scope, const struct image *image) {
    struct view *view = image->view;
    if (view->processor == PROCESSOR_OTHER || view->pointer_size != 8)
        return NULL;
    struct unit *unit = NEW(struct unit);
    *unit =
        (struct unit){.scope = scope, .index = scope->units.count, .image = image, .view = view};
    unit->instructions =
        view->processor == PROCESSOR_ARM64 ? &arm64_instructions : &x86_64_instructions;
    if (!scope->units.count)
        scope->work_left = STEPS_FOR_ANY_SCOPE;
    scope->work_left += STEPS_FOR_A_BYTE * view->file.size;
    APPEND(scope->units, unit);
    return unit;
}

void note_limit(struct code_place function, enum code_limit limit) {
    struct scope *scope = function.unit->scope;
    void **noted = table_place(&scope->limited, format("%p %llx", (void *)function.unit,
                                                       (unsigned long long)function.address));
    if (!*noted)
        APPEND(scope->limits, {limit, function});
    *noted = scope;
}

bool spend(struct code_place function, uint64_t steps) {
    struct scope *scope = function.unit->scope;
    if (scope->work_left > steps) {
        scope->work_left -= steps;
        return true;
    }
    if (scope->work_left)
        note_limit(function, LIMIT_WORK);
    scope->work_left = 0;
    return false;
}

bool is_code(struct code_place place) {
    const struct view_section *section = view_section_at(place.unit->view, place.address);
    return section && section->is_code;
}

struct span function_around(struct code_place place) {
    const struct view_section *section = view_section_at(place.unit->view, place.address);
    if (!section)
        return (struct span){place.address, 0};
    address_vector starts = view_function_starts(place.unit->view);
    size_t before = COUNT_UP_TO(starts, place.address);
    uint64_t start = section->address, end = section->address + section->size;
    if (before > 0 && starts.items[before - 1] > start)
        start = starts.items[before - 1];
    if (before < starts.count && starts.items[before] < end)
        end = starts.items[before];
    return (struct span){start, end - start};
}

struct operand pointer_at(struct unit *unit, uint64_t address) {
    struct pointer pointer = view_probe_pointer(unit->view, address);
    if (pointer.symbol)
        return (struct operand){.kind = OPERAND_SYMBOL, .symbol = pointer.symbol};
    if (pointer.address && view_section_at(unit->view, pointer.address))
        return address_operand(pointer.address);
    struct bytes word = view_probe(unit->view, address);
    bool is_null = !pointer.address && word.size >= 8 && !little_endian(word.data, 8);
    return is_null ? number_operand(0) : UNKNOWN_OPERAND;
}

bool is_block_literal(struct unit *unit, uint64_t address) {
    return same(view_probe_pointer(unit->view, address).symbol, "_NSConcreteGlobalBlock");
}

bool is_variable(struct code_place place) {
    const struct view_section *section = view_section_at(place.unit->view, place.address);
    return !section || section->is_zero_filled ||
           (section->is_writable && !after(section->name, "objc_") &&
            !after(section->name, ".data.rel.ro") &&
            !is_one_of(section->name, "const cfstring got auth_got la_symbol_ptr nl_symbol_ptr "
                                      "auth_ptr .got .got.plt"));
}

static void add_unit_under(struct table *table, const char *key, struct unit *unit) {
    unit_vector **units = (unit_vector **)table_place(table, key);
    if (!*units)
        *units = NEW(unit_vector);
    if (!(*units)->count || (*units)->items[(*units)->count - 1] != unit)
        APPEND(**units, unit);
}

static unit_vector units_under(const struct table *table, const char *key) {
    const unit_vector *units = table_get(table, key);
    return units ? *units : (unit_vector){0};
}

// A lone file has nobody to call it by name.
static void index_symbols(struct scope *scope) {
    if (scope->has_symbols || scope->units.count < 2)
        return;
    scope->has_symbols = true;
    FOR_EACH (unit, scope->units) {
        view_symbols imports = view_imports(unit->view), exports = view_exports(unit->view);
        FOR_EACH (symbol, imports)
            add_unit_under(&scope->importers, symbol.name, unit);
        FOR_EACH (symbol, exports) {
            struct code_place **place =
                (struct code_place **)table_place(&scope->exports, symbol.name);
            if (*place || !symbol.address)
                continue;
            *(*place = NEW(struct code_place)) = (struct code_place){unit, symbol.address};
            *table_place_number(&unit->exported_names, symbol.address) = (void *)symbol.name;
        }
    }
}

struct code_place find_export(struct scope *scope, const char *symbol) {
    index_symbols(scope);
    const struct code_place *place = table_get(&scope->exports, symbol);
    return place ? *place : (struct code_place){0};
}

const char *exported_name(struct code_place place) {
    index_symbols(place.unit->scope);
    return table_get_number(&place.unit->exported_names, place.address);
}

unit_vector importers_of(struct scope *scope, const char *symbol) {
    index_symbols(scope);
    return units_under(&scope->importers, symbol);
}

bool is_selector_reference(struct code_place place) {
    FOR_EACH (span, place.unit->image->selector_references)
        if (place.address - span.address < span.size)
            return true;
    return false;
}

// An object names a selector in a reference, or in the stub that it asks the linker for.
void visit_selectors(const struct image *image, selector_visitor *visit, void *context) {
    struct view *view = image->view;
    FOR_EACH (span, image->selector_references) {
        for (uint64_t at = 0; at < span.size; at += view->pointer_size) {
            const char *name = view_probe_string(
                view, view_pointer(view, span.address + at, "a selector").address);
            if (name)
                visit(name, context);
        }
    }
    if (view->kind != IMAGE_OBJECT)
        return;
    view_symbols imports = view_imports(view);
    FOR_EACH (symbol, imports)
        if (after(symbol.name, SEND_STUB_PREFIX))
            visit(symbol.name + strlen(SEND_STUB_PREFIX), context);
    view_rest(view);
}

static void add_sender(const char *selector, void *sender) {
    struct unit *unit = sender;
    add_unit_under(&unit->scope->selector_senders, selector, unit);
}

unit_vector senders_of(struct scope *scope, const char *selector) {
    if (!scope->has_selectors)
        FOR_EACH (unit, scope->units)
            visit_selectors(unit->image, add_sender, unit);
    scope->has_selectors = true;
    return units_under(&scope->selector_senders, selector);
}

bool is_system_selector(struct scope *scope, const char *selector) {
    if (!scope->system_selectors.count)
        scope->list_system_selectors(&scope->system_selectors);
    return table_get(&scope->system_selectors, selector);
}
