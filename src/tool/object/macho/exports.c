// The export trie, and what a bind to a symbol comes to.
#include "tool/object/macho/macho_reader.h"

#include "tool/support/text.h"

enum { EXPORT_IS_WEAK = 0x04, EXPORT_IS_REEXPORT = 0x08 };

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
    return macho->view.base + cursor_uleb(&cursor);
}

struct pointer macho_bind_target(struct macho *macho, const char *symbol, int64_t library_ordinal,
                                 bool is_weak, uint64_t addend) {
    const struct view *view = &macho->view;
    // Ordinals below 1 mean this image, or a search that may end in it.
    uint64_t address = library_ordinal < 1 ? exported_address(macho, symbol) : 0;
    if (address)
        return (struct pointer){.address = address + addend};
    if (library_ordinal > (int64_t)view->dependencies.count)
        view_fail(&macho->view, "malformed: %s is bound to a library that is not listed", symbol);
    return (struct pointer){
        .symbol = without_underscore(symbol),
        .library = library_ordinal > 0 ? view->dependencies.items[library_ordinal - 1].name : NULL,
        .is_weak = is_weak,
    };
}

struct trie_node {
    uint64_t offset;
    const char *name; // The labels on the way to it.
};

// A cycle in the trie uses up the view's budget.
static view_symbols list_trie(struct macho *macho) {
    struct view *view = &macho->view;
    struct cursor cursor = {view, macho->exports, 0, "the export trie"};
    view_symbols exports = {0};
    VECTOR(struct trie_node) nodes = {0};
    APPEND(nodes, (struct trie_node){0, ""});
    FOR_EACH (node, nodes) {
        cursor.at = node.offset;
        uint64_t terminal_size = cursor_uleb(&cursor), edges_at = cursor.at + terminal_size;
        uint64_t flags = terminal_size ? cursor_uleb(&cursor) : 0;
        if (terminal_size && !(flags & EXPORT_IS_REEXPORT))
            APPEND(exports, (struct view_symbol){.name = without_underscore(node.name),
                                                 .address = view->base + cursor_uleb(&cursor),
                                                 .is_external = true,
                                                 .is_weak = flags & EXPORT_IS_WEAK});
        cursor.at = edges_at;
        for (unsigned edges = cursor_number(&cursor, 1); edges; edges--) {
            const char *name = format("%s%s", node.name, cursor_string(&cursor));
            view_charge(view, sizeof(struct view_symbol) + sizeof node + strlen(name));
            APPEND(nodes, (struct trie_node){cursor_uleb(&cursor), name});
        }
    }
    return exports;
}

view_symbols macho_exports(struct view *view) {
    struct macho *macho = macho_of(view);
    return macho->exports.size ? list_trie(macho) : macho_external_definitions(view);
}
