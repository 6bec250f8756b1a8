// The symbol table, the export trie, and what a bind to a symbol comes to.
#include "tool/object/macho/reader.h"

#include "tool/support/text.h"

enum { ENTRY_TYPE = 4, ENTRY_FLAGS = 6, ENTRY_LIBRARY = 7, ENTRY_VALUE = 8 };
enum { SYMBOL_DEBUG = 0xe0, SYMBOL_TYPE = 0x0e, SYMBOL_EXTERNAL = 0x01 };
enum { TYPE_UNDEFINED = 0, TYPE_IN_SECTION = 0x0e, DESCRIPTION_WEAK_REFERENCE = 0x40 };
enum { EXPORT_IS_REEXPORT = 0x08 };

static const char *without_underscore(const char *name) {
    return name + (*name == '_');
}

static const uint8_t *entry_at(const struct view *view, size_t index) {
    if (index >= view->symbol_count)
        view_fail(view, "malformed: a relocation names symbol %zu of %zu", index,
                  view->symbol_count);
    return ((const struct macho *)view)->symbols.data + index * (ENTRY_VALUE + view->pointer_size);
}

uint64_t macho_symbol_address(struct view *view, size_t index) {
    const uint8_t *entry = entry_at(view, index), *value = entry + ENTRY_VALUE;
    if ((entry[ENTRY_TYPE] & (SYMBOL_DEBUG | SYMBOL_TYPE)) != TYPE_IN_SECTION)
        return 0;
    return (view->pointer_size == 8 ? little_endian(value, 8) : little_endian(value, 4)) +
           (view->image->kind == IMAGE_OBJECT ? OBJECT_BASE : 0);
}

const char *macho_symbol_name(struct view *view, size_t index) {
    const uint8_t *entry = entry_at(view, index);
    if (entry[ENTRY_TYPE] & SYMBOL_DEBUG)
        return "";
    struct bytes strings = ((const struct macho *)view)->strings;
    return without_underscore(view_table_string(view, strings, little_endian(entry, 4)));
}

struct macho_symbol macho_symbol(struct macho *macho, size_t index) {
    const uint8_t *entry = entry_at(&macho->view, index);
    uint8_t kind = entry[ENTRY_TYPE] & (SYMBOL_DEBUG | SYMBOL_TYPE);
    return (struct macho_symbol){
        .name = macho_symbol_name(&macho->view, index),
        .address = macho_symbol_address(&macho->view, index),
        .is_defined = kind == TYPE_IN_SECTION,
        .is_undefined = kind == TYPE_UNDEFINED,
        .is_external = entry[ENTRY_TYPE] & SYMBOL_EXTERNAL,
        .is_weak_reference = entry[ENTRY_FLAGS] & DESCRIPTION_WEAK_REFERENCE,
        .library_ordinal = entry[ENTRY_LIBRARY],
    };
}

// The address at which this image exports a symbol, or 0. Each step uses up part of the name, so a
// cyclic trie cannot trap the search.
static uint64_t exported_address(struct macho *macho, const char *name) {
    if (!macho->exports.size)
        return 0;
    struct cursor cursor = {&macho->view, macho->exports, 0, "the export trie"};
    while (*name) {
        uint64_t terminal_size = cursor_uleb(&cursor);
        cursor.at += terminal_size;
        const char *rest = NULL;
        uint64_t child = 0;
        for (unsigned edges = cursor_number(&cursor, 1); !rest && edges; edges--) {
            view_charge(&macho->view, 1);
            const char *label = cursor_string(&cursor);
            child = cursor_uleb(&cursor);
            rest = *label ? after(name, label) : NULL;
        }
        if (!rest)
            return 0;
        name = rest;
        cursor.at = child;
    }
    if (!cursor_uleb(&cursor) || cursor_uleb(&cursor) & EXPORT_IS_REEXPORT)
        return 0;
    return macho->base + cursor_uleb(&cursor);
}

struct pointer macho_import(struct macho *macho, const char *symbol, int64_t library_ordinal,
                            bool is_weak, uint64_t addend) {
    const struct image *image = macho->view.image;
    // Ordinals below 1 mean this image, or a search that may end in it.
    uint64_t address = library_ordinal < 1 ? exported_address(macho, symbol) : 0;
    if (address)
        return (struct pointer){.address = address + addend};
    if (library_ordinal > (int64_t)image->dependencies.count)
        view_fail(&macho->view, "malformed: %s is bound to a library that is not listed", symbol);
    return (struct pointer){
        .symbol = without_underscore(symbol),
        .library = library_ordinal > 0 ? image->dependencies.items[library_ordinal - 1].name : NULL,
        .is_weak = is_weak,
    };
}
