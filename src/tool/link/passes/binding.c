// Gives Objective-C symbols the binding that they have on a Mac, and leaves other symbols alone.
// A library keeps its own classes even if an earlier image has others of the same names. A program
// exports its classes, so that plug-ins can subclass and extend them.
#include "tool/link/link.h"
#include "tool/support/text.h"

#include <string.h>

#define PREFIX "OBJC_"

static arguments exported_symbols(const struct link *link) {
    arguments names = {0};
    FOR_EACH_UNIT(unit, link->line) {
        if (!unit->is_loaded || unit->is_compiled || !unit->summary.has_lists)
            continue;
        symbol_list symbols = external_symbols(unit);
        FOR_EACH (symbol, symbols)
            if (symbol.entry.st_shndx != SHN_UNDEF && after(symbol.name, PREFIX) &&
                ELF64_ST_VISIBILITY(symbol.entry.st_other) == STV_DEFAULT)
                APPEND(names, symbol.name);
    }
    return names;
}

static void add_option(struct link *link, const char *option) {
    arguments words = {0};
    APPEND(words, option);
    APPEND(link->line.inputs, words_input(words));
}

static void add_dynamic_list(struct link *link, const char *entries) {
    const char *text = format("{ %s; };\n", entries);
    // In a list of the link's dependencies it shows as the start object, which outlives the link.
    const char *path = write_stand_in(&link->stand_ins, link->start->name,
                                      (struct bytes){(const uint8_t *)text, strlen(text)});
    add_option(link, format("--dynamic-list=%s", path));
}

void bind_in_library(struct link *link) {
    if (!link->line.is_shared)
        return;
    // To bfd and lld, a library binds whatever its dynamic list leaves out, and this one lists all
    // but PREFIX*. gold would warn of every hidden symbol that it matches.
    if ((link->linker.kind == LINKER_BFD || link->linker.kind == LINKER_LLD) &&
        !link->line.chooses_binding) {
        add_dynamic_list(link, "[^O]*; O; O[^B]*; OB; OB[^J]*; OBJ; OBJ[^C]*; OBJC; OBJC[^_]*");
        return;
    }
    // A symbol gets the strictest visibility that any object asks for.
    arguments names = exported_symbols(link);
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = STV_PROTECTED};
    FOR_EACH (name, names)
        add_symbol(link->start->object, name, entry, 0);
}

void export_from_program(struct link *link) {
    if (link->line.is_shared)
        return;
    // gold takes no pattern there, and bfd is slow with one.
    bool wants_names = link->linker.kind == LINKER_GOLD ||
                       (link->linker.kind == LINKER_BFD && link->assumes_every_class);
    if (!wants_names) {
        add_option(link, "--export-dynamic-symbol=" PREFIX "*");
        return;
    }
    arguments names = exported_symbols(link);
    if (names.count)
        add_dynamic_list(link, format("\"%s\"", join(names, "\";\n\"")));
}
