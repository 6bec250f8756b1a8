// The format's reader makes each table. This file sorts, indexes and keeps them.
#include "tool/object/view_reader.h"
#include "tool/support/by_address.h"
#include "tool/support/map.h"
#include "tool/support/text.h"

enum table_kind {
    TABLE_SECTIONS,
    TABLE_NAMES,
    TABLE_IMPORTS,
    TABLE_EXPORTS,
    TABLE_EXPORT_INDEX,
    TABLE_RELOCATIONS,
    TABLE_INITIALIZERS,
    TABLE_FUNCTION_STARTS,
    TABLE_DATA_IN_CODE,
    TABLE_FIXUP_COUNTS,
    TABLE_KIND_COUNT
};

struct placed_section {
    uint64_t address;
    const struct view_section *section;
};

struct view_tables {
    bool is_read[TABLE_KIND_COUNT];
    VECTOR(struct placed_section) sections;
    struct table names;        // 1 + the index of a symbol, by address.
    struct table export_index; // Items of `exports`, by name.
    view_symbols imports, exports;
    code_relocations relocations;
    view_initializers initializers;
    address_vector function_starts;
    span_vector data_in_code;
    struct fixup_counts fixup_counts;
};

static bool is_first_use(struct view *view, enum table_kind kind) {
    if (!view->tables)
        view->tables = NEW(struct view_tables);
    if (view->tables->is_read[kind])
        return false;
    view->tables->is_read[kind] = true;
    view_renew_budget(view);
    return true;
}

const struct view_section *view_section_at(struct view *view, uint64_t address) {
    if (is_first_use(view, TABLE_SECTIONS)) {
        FOR_EACH_ITEM (section, view->sections)
            if (section->is_loaded && section->size)
                APPEND(view->tables->sections, (struct placed_section){section->address, section});
        SORT_BY_ADDRESS(view->tables->sections);
    }
    const struct placed_section *placed = view->tables->sections.items;
    size_t below = COUNT_UP_TO(view->tables->sections, address);
    const struct view_section *section = below ? placed[below - 1].section : NULL;
    return section && address - section->address < section->size ? section : NULL;
}

const struct view_section *view_section_named(const struct view *view, const char *name) {
    FOR_EACH_ITEM (section, view->sections)
        if (same(section->name, name))
            return section;
    return NULL;
}

size_t view_symbol_count(struct view *view) {
    return view->reader->symbol_count(view);
}

struct view_symbol view_symbol(struct view *view, size_t index) {
    return view->reader->symbol(view, index);
}

uint64_t view_symbol_address(struct view *view, size_t index) {
    return view->reader->symbol_address(view, index);
}

static bool is_better_name(struct view_symbol symbol, struct view_symbol other) {
    return *symbol.name && (!*other.name || (symbol.is_external && !other.is_external));
}

static void index_names(struct view *view) {
    size_t count = view_symbol_count(view);
    table_reset(&view->tables->names, count);
    for (size_t index = 0; index < count; index++) {
        uint64_t address = view_symbol_address(view, index);
        if (!address)
            continue;
        void **place = table_place_number(&view->tables->names, address);
        if (!*place ||
            is_better_name(view_symbol(view, index), view_symbol(view, (size_t)*place - 1)))
            *place = (void *)(index + 1);
    }
}

const char *view_name_at(struct view *view, uint64_t address) {
    if (is_first_use(view, TABLE_NAMES))
        index_names(view);
    size_t number = (size_t)table_get_number(&view->tables->names, address);
    if (!number)
        return NULL;
    view_renew_budget(view); // A caller may ask any number of times.
    const char *name = view_symbol(view, number - 1).name;
    return *name ? name : NULL;
}

view_symbols view_imports(struct view *view) {
    if (is_first_use(view, TABLE_IMPORTS))
        view->tables->imports = view->reader->imports(view);
    return view->tables->imports;
}

bool view_imports_symbol(struct view *view, const char *name) {
    view_symbols imports = view_imports(view);
    FOR_EACH_ITEM (symbol, imports)
        if (same(symbol->name, name))
            return true;
    return false;
}

view_symbols view_exports(struct view *view) {
    if (is_first_use(view, TABLE_EXPORTS))
        view->tables->exports = view->reader->exports(view);
    return view->tables->exports;
}

const struct view_symbol *view_exported_symbol(struct view *view, const char *name) {
    if (is_first_use(view, TABLE_EXPORT_INDEX)) {
        view_symbols exports = view_exports(view);
        table_reset(&view->tables->export_index, exports.count);
        FOR_EACH_ITEM (symbol, exports)
            *table_place(&view->tables->export_index, symbol->name) = symbol;
    }
    return table_get(&view->tables->export_index, name);
}

uint64_t view_export(struct view *view, const char *name) {
    const struct view_symbol *symbol = view_exported_symbol(view, name);
    return symbol ? symbol->address : 0;
}

struct pointer view_stub_target(struct view *view, uint64_t address) {
    if (!view->reader->stub_target)
        return (struct pointer){0};
    view_renew_budget(view); // A caller may ask any number of times.
    return view->reader->stub_target(view, address);
}

code_relocations view_relocations(struct view *view) {
    if (is_first_use(view, TABLE_RELOCATIONS) && view->kind == IMAGE_OBJECT) {
        view->tables->relocations = view->reader->relocations(view);
        SORT_BY_ADDRESS(view->tables->relocations);
    }
    return view->tables->relocations;
}

const struct code_relocation *view_relocation_in(struct view *view, struct span span) {
    code_relocations all = view_relocations(view);
    size_t index = COUNT_BELOW(all, span.address);
    if (index == all.count || all.items[index].address - span.address >= span.size)
        return NULL;
    return &all.items[index];
}

view_initializers view_list_initializers(struct view *view) {
    if (is_first_use(view, TABLE_INITIALIZERS))
        view->tables->initializers = view->reader->initializers(view);
    return view->tables->initializers;
}

static bool is_in_code(struct view *view, uint64_t address) {
    const struct view_section *section = view_section_at(view, address);
    return section && section->is_code;
}

void add_symbols_in_code(struct view *view, address_vector *starts) {
    for (size_t index = 0, count = view_symbol_count(view); index < count; index++) {
        uint64_t address = view_symbol_address(view, index);
        if (is_in_code(view, address) && *view_symbol(view, index).name)
            APPEND(*starts, address);
    }
}

address_vector view_function_starts(struct view *view) {
    if (is_first_use(view, TABLE_FUNCTION_STARTS)) {
        address_vector starts = view->reader->function_starts(view);
        SORT_BY_ADDRESS(starts);
        size_t kept = 0;
        FOR_EACH (start, starts)
            if ((!kept || starts.items[kept - 1] != start) && is_in_code(view, start))
                starts.items[kept++] = start;
        starts.count = kept;
        view->tables->function_starts = starts;
    }
    return view->tables->function_starts;
}

span_vector view_data_in_code(struct view *view) {
    if (is_first_use(view, TABLE_DATA_IN_CODE)) {
        view->tables->data_in_code = view->reader->data_in_code(view);
        SORT_BY_ADDRESS(view->tables->data_in_code);
    }
    return view->tables->data_in_code;
}

struct fixup_counts view_count_fixups(struct view *view) {
    if (is_first_use(view, TABLE_FIXUP_COUNTS) && view->kind != IMAGE_OBJECT)
        view->tables->fixup_counts = view->reader->count_fixups(view);
    return view->tables->fixup_counts;
}
