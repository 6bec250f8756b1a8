// A link map has no UUID, so only what it says can show whether it is an image's own. Two builds
// nearly always differ in the sizes of their sections. Those that only order their inputs
// differently do not, and the names at known addresses tell them apart.
#include "tool/analysis/evidence/link_map.h"

#include "tool/analysis/owners.h"
#include "tool/support/text.h"

#include <inttypes.h>

// Tools such as patchelf move the loader's own tables.
static bool may_have_moved(const char *name) {
    return after(name, ".dyn") || after(name, ".gnu") || after(name, ".note") ||
           after(name, ".rel") || is_one_of(name, ".interp .hash .tbss");
}

static const char *section_misfit(const struct link_map *map, const struct view_section *section) {
    const struct map_section *namesake = NULL;
    FOR_EACH_ITEM (listed, map->sections) {
        if (!same(listed->name, section->name))
            continue;
        if (listed->span.address == section->address && listed->span.size == section->size)
            return NULL;
        namesake = listed;
    }
    if (!namesake)
        return section->is_code && !section->is_stubs
                   ? format("it has no section %s", section->name)
                   : NULL;
    return format("it has %" PRIu64 " bytes of %s at 0x%" PRIx64 ", and the image has %" PRIu64
                  " at 0x%" PRIx64,
                  namesake->span.size, section->name, namesake->span.address, section->size,
                  section->address);
}

// A map that was cut short would leave the rest of the code to the program itself.
static bool reaches_end(const struct link_map *map, const struct view_section *section) {
    enum { MOST_PADDING = 64 };
    for (uint64_t back = 1; back <= MOST_PADDING && back <= section->size; back++)
        if (map_piece_at(map, section->address + section->size - back))
            return true;
    return false;
}

static const char *layout_misfit(const struct link_map *map, const struct view *view) {
    FOR_EACH_ITEM (section, view->sections) {
        if (!section->is_loaded || !section->size || !*section->name ||
            may_have_moved(section->name))
            continue;
        const char *misfit = section_misfit(map, section);
        if (misfit)
            return misfit;
        if (is_one_of(section->name, "text .text") && !reaches_end(map, section))
            return format("it ends before the section %s does", section->name);
    }
    return NULL;
}

static const char *name_misfit(uint64_t address, const char *listed, const char *actual) {
    return format("it has %s at 0x%" PRIx64 ", and the image has %s", listed, address, actual);
}

// A class may have another name at run time than in its symbols, so a different class counts only
// if the image has that one too. Identical functions may share an address.
static const char *method_misfit(const struct link_map *map, const struct table *classes,
                                 const char *class_name, enum side side, struct method_def method) {
    string_vector names = map_names_at(map, method.implementation & ~(uint64_t)1);
    const char *other = NULL;
    FOR_EACH (name, names) {
        struct method_symbol symbol;
        if (!parse_method_symbol(name, &symbol))
            continue;
        if (symbol.side == side && same(symbol.selector, method.name) &&
            (same(symbol.class_name, class_name) || !table_get(classes, symbol.class_name)))
            return NULL;
        other = name;
    }
    return other ? name_misfit(method.implementation, other,
                               method_label(side, class_name, method.name))
                 : NULL;
}

static const char *members_misfit(const struct link_map *map, const struct table *classes,
                                  const char *class_name, const struct members *members) {
    const char *misfit = NULL;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, members->methods[side])
            misfit = misfit ? misfit : method_misfit(map, classes, class_name, side, method);
    return misfit;
}

// GNU's format names no methods. But one object has both a class's record and its own methods.
static const char *library_misfit(const struct link_map *map, const char *name, uint64_t record,
                                  const struct members *members, const char *origin) {
    const struct map_piece *home = map->format == FORMAT_ELF ? map_piece_at(map, record) : NULL;
    bool has_strays = false;
    for (enum side side = 0; home && side < SIDE_COUNT; side++) {
        FOR_EACH (method, members->methods[side]) {
            const struct map_piece *piece =
                same(method.origin, origin) ? map_piece_at(map, method.implementation) : NULL;
            if (piece && (same(piece->library, home->library) ||
                          map_has_symbol_at(map, method.implementation)))
                return NULL;
            has_strays |= piece != NULL;
        }
    }
    return has_strays ? format("it puts %s and its methods in different libraries", name) : NULL;
}

static const char *class_misfit(const struct link_map *map, const struct table *classes,
                                const struct class_def *def) {
    string_vector names = map_names_at(map, def->address);
    const char *listed = names.count == 1 ? after(names.items[0], "OBJC_CLASS_$_") : NULL;
    if (listed && !same(listed, def->name) && table_get(classes, listed))
        return name_misfit(def->address, listed, def->name);
    const char *misfit = members_misfit(map, classes, def->name, &def->members);
    return misfit ? misfit
                  : library_misfit(map, def->name, def->address, &def->members, ORIGIN_CLASS);
}

static const char *metadata_misfit(const struct link_map *map, const struct image *image) {
    struct table classes = {0};
    FOR_EACH (def, image->classes)
        *table_place(&classes, def->name) = def;
    FOR_EACH (category, image->categories)
        *table_place(&classes, category->target.name) = category;
    const char *misfit = NULL;
    FOR_EACH (def, image->classes)
        misfit = misfit ? misfit : class_misfit(map, &classes, def);
    FOR_EACH (category, image->categories)
        misfit = misfit ? misfit
                        : members_misfit(map, &classes, category->target.name, &category->members);
    return misfit;
}

static bool is_named_in_map(const struct link_map *map, const char *name, string_vector names) {
    return contains(names, name) ||
           (map->format == FORMAT_ELF && after(name, "_Z")); // Demangled there.
}

// Some symbols that the linker makes are in no map, so it takes a name that the map has elsewhere.
static const char *symbol_misfit(const struct link_map *map, const struct image *image) {
    struct table strays = {0}; // Names that the map does not have at their addresses.
    for (size_t index = 0; index < view_symbol_count(image->view); index++) {
        uint64_t address = view_symbol_address(image->view, index);
        const struct view_section *section = address ? view_section_at(image->view, address) : NULL;
        if (!section || !section->is_code || section->is_stubs)
            continue;
        struct view_symbol symbol = view_symbol(image->view, index);
        if (symbol.is_external && !is_named_in_map(map, symbol.name, map_names_at(map, address)))
            *table_place(&strays, symbol.name) = (void *)(uintptr_t)address;
    }
    for (size_t index = 0; strays.count && index < map->symbols.count; index++) {
        struct map_symbol listed = map->symbols.items[index];
        size_t underscore = map->format == FORMAT_MACHO && *listed.name.data == '_';
        const char *name =
            arena_copy((const char *)listed.name.data + underscore, listed.name.size - underscore);
        uintptr_t address = (uintptr_t)table_get(&strays, name);
        const char *there = address ? view_name_at(image->view, listed.address) : NULL;
        if (address && !same(there, name))
            return format("it has %s at 0x%" PRIx64 ", and the image has it at 0x%" PRIxPTR, name,
                          listed.address, address);
    }
    return NULL;
}

// Apple's format lists every function, but for those of objects that were stripped beforehand.
static const char *function_misfit(const struct link_map *map, const struct image *image) {
    if (map->format != FORMAT_MACHO)
        return NULL;
    address_vector starts = view_function_starts(image->view);
    size_t unlisted = 0;
    FOR_EACH (start, starts)
        unlisted += !map_has_symbol_at(map, start & ~(uint64_t)1);
    return unlisted * 10 > starts.count
               ? format("it lacks %zu of the image's %zu functions", unlisted, starts.count)
               : NULL;
}

const char *map_misfit(const struct link_map *map, const struct image *image) {
    if (map->format != image->format)
        return format("it is for %s", map->format == FORMAT_ELF ? "ELF" : "Mach-O");
    if (map->architecture && !same(map->architecture, image->architecture))
        return format("it is for %s, and %s was read", map->architecture, image->architecture);
    if (!map->sections.count)
        return "it lists no sections";
    const char *misfit = layout_misfit(map, image->view);
    misfit = misfit ? misfit : metadata_misfit(map, image);
    misfit = misfit ? misfit : symbol_misfit(map, image);
    return misfit ? misfit : function_misfit(map, image);
}
