// A linker puts all that it makes of bitcode in one place, which moves those classes and categories
// past the others and would change who wins. This pass gives each the position of the file that
// defined it, which the names in the bitcode tell. lists.c then writes the lists in that order.
#include "abi/metadata.h"
#include "tool/link/link.h"
#include "tool/object/bitcode.h"
#include "tool/support/text.h"

#define CATEGORY_SYMBOL_PREFIX "_OBJC_$_CATEGORY_"

// The units that define one name. Categories can share theirs, and keep their order among the units
// of one kind of LTO.
struct definers {
    VECTOR(const struct unit *) units; // Each is null once its definition has been met.
};

struct origins {
    struct table definers;     // By name.
    const struct unit **units; // By the number of their object.
    bool *is_optimized;        // The same.
};

static void note_definitions(struct table *table, const struct unit *unit) {
    bitcode_symbols symbols = read_bitcode_symbols(unit->name, unit->bytes);
    FOR_EACH (symbol, symbols) {
        const char *name = symbol.source_name;
        if (symbol.is_undefined ||
            !(after(name, CLASS_SYMBOL_PREFIX) || after(name, CATEGORY_SYMBOL_PREFIX)))
            continue;
        void **place = table_place(table, name);
        struct definers *definers = *place = *place ? *place : NEW(struct definers);
        APPEND(definers->units, unit);
    }
}

static size_t position_of(const struct origins *origins, struct place place, const char *name) {
    const struct unit *holder = origins->units[place.object->number];
    struct definers *definers = name ? table_get(&origins->definers, name) : NULL;
    if (!origins->is_optimized[place.object->number] || !definers)
        return holder->position;
    const struct unit **best = NULL;
    FOR_EACH_ITEM (unit, definers->units) {
        if (*unit && (*unit)->summary.is_for_full_lto == holder->summary.is_for_full_lto) {
            best = unit;
            break;
        }
        if (*unit && !best)
            best = unit;
    }
    if (!best)
        return holder->position;
    size_t position = (*best)->position;
    *best = NULL;
    return position;
}

static const char *symbol_of_category(const struct catalog *catalog,
                                      const struct linked_category *category) {
    const struct linked_class *cls = class_at(catalog, category->class_place);
    const char *class_symbol = cls ? cls->name : category->class_symbol;
    const char *class_name = class_symbol ? after(class_symbol, CLASS_SYMBOL_PREFIX) : NULL;
    const char *name =
        text_at(follow_pointer(advanced(category->place, offsetof(struct category, name))));
    return class_name && name ? format(CATEGORY_SYMBOL_PREFIX "%s_$_%s", class_name, name) : NULL;
}

void restore_order(struct link *link) {
    struct origins origins = {.units = NEW_ARRAY(const struct unit *, link->objects.count + 1),
                              .is_optimized = NEW_ARRAY(bool, link->objects.count + 1)};
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (unit->is_compiled && unit->summary.has_lists)
                note_definitions(&origins.definers, unit);
            if (unit->object) {
                origins.units[unit->object->number] = unit;
                origins.is_optimized[unit->object->number] = input->source;
            }
        }
    }
    if (!origins.definers.count)
        return;
    FOR_EACH_ITEM (cls, link->catalog.classes)
        cls->position = position_of(&origins, cls->place, cls->name);
    FOR_EACH_ITEM (category, link->catalog.categories)
        category->position =
            position_of(&origins, category->place, symbol_of_category(&link->catalog, category));
    sort_categories(&link->catalog);
}
