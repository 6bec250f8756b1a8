#include "tool/code/references.h"

#include "tool/code/listing.h"
#include "tool/support/text.h"

#include <stdlib.h>

enum { MAX_STUB_CHAIN = 6 };

struct site {
    uint64_t address;
    struct site *next;
};

struct references {
    struct unit *unit;
    struct table to_address, to_symbol; // The sites in code.
    // The slots in data that code refers to, by what they lead to.
    struct table address_slots, symbol_slots, selector_slots;
    struct span function; // The one that was last looked up.
};

static void push(void **list, uint64_t address) {
    struct site *site = NEW(struct site);
    *site = (struct site){address, *list};
    *list = site;
}

static void index_slot(struct references *index, uint64_t slot) {
    struct unit *unit = index->unit;
    struct operand target = pointer_at(unit, slot);
    if (target.kind == OPERAND_SYMBOL) {
        push(table_place(&index->symbol_slots, target.symbol), slot);
        if (!is_block_literal(unit, slot))
            return;
        target = pointer_at(unit, slot + BLOCK_CODE_OFFSET);
    }
    if (target.kind != OPERAND_ADDRESS)
        return;
    if (!is_selector_reference((struct code_place){unit, slot})) {
        push(table_place_number(&index->address_slots, target.number), slot);
        return;
    }
    const char *selector = view_probe_string(unit->view, target.number);
    if (selector)
        push(table_place(&index->selector_slots, selector), slot);
}

static bool is_within(struct span span, uint64_t address) {
    return address - span.address < span.size;
}

static void add_reference(void *context, uint64_t site, uint64_t target, enum reference_kind kind) {
    struct references *index = context;
    if (kind == REFERENCE_IF_LEAVING) {
        if (!is_within(index->function, site))
            index->function = function_around((struct code_place){index->unit, site});
        if (is_within(index->function, target))
            return;
    }
    if (!table_get_number(&index->to_address, target)) {
        const struct view_section *section = view_section_at(index->unit->view, target);
        if (!section)
            return;
        if (!section->is_code && target % 8 == 0)
            index_slot(index, target);
    }
    push(table_place_number(&index->to_address, target), site);
}

// Within one section of an ELF object, the assembler leaves no relocation for a call.
static void add_reference_in_section(void *context, uint64_t site, uint64_t target,
                                     enum reference_kind kind) {
    struct view *view = ((struct references *)context)->unit->view;
    if (!view_relocation_in(view, (struct span){site, 2}) &&
        view_section_at(view, site) == view_section_at(view, target))
        add_reference(context, site, target, kind);
}

static struct references *references_of(struct unit *unit) {
    if (unit->references)
        return unit->references;
    struct references *index = unit->references = NEW(struct references);
    index->unit = unit;
    struct view *view = unit->view;
    code_relocations relocations = view_relocations(view);
    FOR_EACH (relocation, relocations) {
        if (relocation.target.symbol)
            push(table_place(&index->to_symbol, relocation.target.symbol), relocation.address);
        else
            add_reference(index, relocation.address, relocation.target.address, REFERENCE_ANY);
    }
    FOR_EACH (section, view->sections) {
        struct bytes code = view_probe(view, section.address);
        if (section.size < code.size)
            code.size = section.size;
        if (section.is_code && spend((struct code_place){unit, section.address}, code.size))
            unit->instructions->find_references(
                code.data, code.size, section.address,
                view->kind == IMAGE_OBJECT ? add_reference_in_section : add_reference, index);
    }
    return index;
}

static void add_users_at(struct references *index, uint64_t address, unsigned depth,
                         place_vector *users);

// What a fragment uses, its callers use. Stubs have no recorded starts, so any address that is
// called, and whose fragment reaches the site, counts as one.
static void add_sites(struct references *index, const struct site *site, unsigned depth,
                      place_vector *users) {
    struct unit *unit = index->unit;
    for (; site && spend((struct code_place){unit, site->address}, 1); site = site->next) {
        struct code_place function = {
            unit, function_around((struct code_place){unit, site->address}).address};
        const struct view_section *section = view_section_at(unit->view, site->address);
        bool is_stub = section && section->is_stubs;
        if (!is_stub)
            APPEND(*users, function);
        uint64_t start = is_stub ? site->address : function.address;
        for (; start >= function.address && site->address - start < MAX_FRAGMENT_SIZE; start--)
            if (depth < MAX_STUB_CHAIN && table_get_number(&index->to_address, start) &&
                site->address - start < fragment_at((struct code_place){unit, start})->size)
                add_users_at(index, start, depth + 1, users);
    }
}

static void add_slots(struct references *index, const struct site *slot, unsigned depth,
                      place_vector *users) {
    for (; slot; slot = slot->next)
        add_sites(index, table_get_number(&index->to_address, slot->address), depth, users);
}

static void add_users_at(struct references *index, uint64_t address, unsigned depth,
                         place_vector *users) {
    add_sites(index, table_get_number(&index->to_address, address), depth, users);
    add_slots(index, table_get_number(&index->address_slots, address), depth, users);
}

void add_users_of_address(struct code_place place, place_vector *users) {
    add_users_at(references_of(place.unit), place.address, 0, users);
}

void add_users_of_import(struct unit *unit, const char *symbol, place_vector *users) {
    struct references *index = references_of(unit);
    add_sites(index, table_get(&index->to_symbol, symbol), 0, users);
    add_slots(index, table_get(&index->symbol_slots, symbol), 0, users);
}

void add_users_of_selector(struct scope *scope, const char *selector, place_vector *users) {
    unit_vector units = senders_of(scope, selector);
    FOR_EACH (unit, units) {
        struct references *index = references_of(unit);
        add_slots(index, table_get(&index->selector_slots, selector), 0, users);
        add_users_of_import(unit, format(SEND_STUB_PREFIX "%s", selector), users);
    }
}

void add_users_anywhere(struct code_place place, place_vector *users) {
    add_users_of_address(place, users);
    const char *symbol = exported_name(place);
    if (!symbol)
        return;
    unit_vector units = importers_of(place.unit->scope, symbol);
    FOR_EACH (unit, units)
        add_users_of_import(unit, symbol, users);
}

static int compare_places(const void *left, const void *right) {
    const struct code_place *a = left, *b = right;
    if (a->unit != b->unit)
        return a->unit->index < b->unit->index ? -1 : 1;
    return (a->address > b->address) - (a->address < b->address);
}

place_vector distinct_places(place_vector places) {
    if (places.count)
        qsort(places.items, places.count, sizeof *places.items, compare_places);
    size_t kept = 0;
    FOR_EACH (place, places)
        if (!kept || compare_places(&places.items[kept - 1], &place))
            places.items[kept++] = place;
    places.count = kept;
    return places;
}
