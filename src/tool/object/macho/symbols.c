// The symbol table, and the indirect symbols that name stubs and slots.
#include "tool/object/macho/macho_reader.h"

#include "tool/support/text.h"

enum { ENTRY_TYPE = 4, ENTRY_FLAGS = 6, ENTRY_LIBRARY = 7, ENTRY_VALUE = 8 };
enum { SYMBOL_DEBUG = 0xe0, SYMBOL_TYPE = 0x0e, SYMBOL_EXTERNAL = 0x01 };
enum { SYMBOL_UNDEFINED = 0, SYMBOL_PREBOUND = 0x0c, SYMBOL_IN_SECTION = 0x0e };
enum { FLAG_WEAK_REFERENCE = 0x40, FLAG_WEAK_DEFINITION = 0x80 };
#define INDIRECT_HAS_NO_SYMBOL 0xc0000000u

size_t macho_symbol_count(struct view *view) {
    return macho_of(view)->symbol_count;
}

static const uint8_t *entry_at(const struct view *view, size_t index) {
    const struct macho *macho = macho_of(view);
    if (index >= macho->symbol_count)
        view_fail(view, "malformed: a relocation names symbol %zu of %zu", index,
                  macho->symbol_count);
    return macho->symbols.data + index * (ENTRY_VALUE + view->pointer_size);
}

static unsigned type_of(const uint8_t *entry) {
    return entry[ENTRY_TYPE] & (SYMBOL_DEBUG | SYMBOL_TYPE);
}

static bool is_undefined(const uint8_t *entry) {
    return type_of(entry) == SYMBOL_UNDEFINED || type_of(entry) == SYMBOL_PREBOUND;
}

uint64_t macho_symbol_address(struct view *view, size_t index) {
    const uint8_t *entry = entry_at(view, index), *value = entry + ENTRY_VALUE;
    if (type_of(entry) != SYMBOL_IN_SECTION)
        return 0;
    uint64_t address = view->pointer_size == 8 ? little_endian(value, 8) : little_endian(value, 4);
    return view->kind == IMAGE_OBJECT ? address + OBJECT_BASE : address;
}

// The assembler marks the start of each section, strip leaves one symbol of its own, and a partial
// link with -x numbers the local symbols, as in l339.
static bool is_mark(const char *name) {
    if (*name == 'l')
        return after(name, "ltmp") || !name[1 + strspn(name + 1, "0123456789")];
    return *name == 'r' && after(name, "radr://");
}

struct view_symbol macho_symbol(struct view *view, size_t index) {
    const struct macho *macho = macho_of(view);
    const uint8_t *entry = entry_at(view, index);
    if (entry[ENTRY_TYPE] & SYMBOL_DEBUG)
        return (struct view_symbol){.name = ""};
    const char *name = view_table_string(view, macho->strings, little_endian(entry, 4));
    struct view_symbol symbol = {
        .name = is_mark(name) ? "" : without_underscore(name),
        .address = macho_symbol_address(view, index),
        .is_undefined = is_undefined(entry),
        .is_external = entry[ENTRY_TYPE] & SYMBOL_EXTERNAL,
    };
    symbol.is_weak =
        entry[ENTRY_FLAGS] & (symbol.is_undefined ? FLAG_WEAK_REFERENCE : FLAG_WEAK_DEFINITION);
    size_t ordinal = entry[ENTRY_LIBRARY];
    if (symbol.is_undefined && !macho->is_flat && ordinal && ordinal <= view->dependencies.count)
        symbol.library = view->dependencies.items[ordinal - 1].name;
    return symbol;
}

struct pointer pointer_to_symbol(struct view_symbol symbol, uint64_t addend) {
    if (symbol.address)
        return (struct pointer){.address = symbol.address + addend};
    return (struct pointer){
        .symbol = symbol.name, .library = symbol.library, .is_weak = symbol.is_weak};
}

view_symbols macho_imports(struct view *view) {
    const struct macho *macho = macho_of(view);
    size_t first = macho->first_undefined, end = first + macho->undefined_count;
    if (!end || end > macho->symbol_count) { // The file does not say where they are.
        first = 0;
        end = macho->symbol_count;
    }
    view_symbols imports = {0};
    for (size_t index = first; index < end; index++) {
        const uint8_t *entry = entry_at(view, index);
        if (is_undefined(entry) && entry[ENTRY_TYPE] & SYMBOL_EXTERNAL)
            APPEND(imports, macho_symbol(view, index));
    }
    return imports;
}

view_symbols macho_external_definitions(struct view *view) {
    view_symbols definitions = {0};
    for (size_t index = 0; index < macho_of(view)->symbol_count; index++) {
        const uint8_t *entry = entry_at(view, index);
        if (type_of(entry) == SYMBOL_IN_SECTION && entry[ENTRY_TYPE] & SYMBOL_EXTERNAL)
            APPEND(definitions, macho_symbol(view, index));
    }
    return definitions;
}

// Null if the entry names no symbol, as for a slot that holds a local address.
static struct pointer indirect_target(struct macho *macho, const struct macho_section *section,
                                      uint64_t entry) {
    struct cursor cursor = {&macho->view, macho->indirect_symbols,
                            4 * (section->first_indirect_symbol + entry), "the indirect symbols"};
    uint32_t index = cursor_number(&cursor, 4);
    if (index & INDIRECT_HAS_NO_SYMBOL)
        return (struct pointer){0};
    return pointer_to_symbol(macho_symbol(&macho->view, index), 0);
}

struct pointer macho_stub_target(struct view *view, uint64_t address) {
    struct macho *macho = macho_of(view);
    const struct view_section *section = view_section_at(view, address);
    if (!section)
        return (struct pointer){0};
    const struct macho_section *details = &macho->sections.items[section - view->sections.items];
    uint64_t into = address - section->address;
    if (details->type != TYPE_STUBS || !details->stub_size || into % details->stub_size)
        return (struct pointer){0};
    return indirect_target(macho, details, into / details->stub_size);
}

void read_indirect_pointers(struct macho *macho) {
    struct view *view = &macho->view;
    FOR_EACH (details, macho->sections) {
        if (details.type != TYPE_LAZY_POINTERS && details.type != TYPE_NON_LAZY_POINTERS)
            continue;
        const struct view_section *section = &view->sections.items[details_at];
        for (uint64_t entry = 0; entry < section->size / view->pointer_size; entry++) {
            view_charge(view, view->pointer_size);
            struct pointer target = indirect_target(macho, &details, entry);
            if (target.symbol || target.address)
                view_add_fixup(view, section->offset + entry * view->pointer_size,
                               view_add_target(view, target));
        }
    }
}
