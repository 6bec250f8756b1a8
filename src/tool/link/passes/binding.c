// Gives Objective-C symbols the binding that they have on a Mac, and leaves other symbols alone.
// A library keeps its own classes even if an earlier image has others of the same names. A program
// exports its classes, so that plug-ins can subclass and extend them.
#include "tool/link/link.h"
#include "tool/support/text.h"

#include <string.h>

#define PREFIX "OBJC_"

static arguments exported_symbols(const object_list *objects) {
    arguments names = {0};
    FOR_EACH_ITEM (object, *objects)
        FOR_EACH_ITEM (symbol, (*object)->symbols)
            if (symbol->section && !is_local(symbol) && after(symbol->name, PREFIX) &&
                ELF64_ST_VISIBILITY(symbol->entry.st_other) == STV_DEFAULT)
                APPEND(names, symbol->name);
    return names;
}

static void add_dynamic_list(struct link *link, arguments *options, const char *text, size_t size) {
    // In a list of the link's dependencies it shows as the start object, which outlives the link.
    const char *path =
        write_stand_in(&link->stand_ins, link->start->name, (struct bytes){(uint8_t *)text, size});
    ADD_ARGUMENTS(options, "--dynamic-list", path);
}

static void bind_in_library(struct link *link, arguments *options) {
    // A library binds whatever its dynamic list leaves out, and this one lists all but PREFIX*.
    // It also reaches symbols in bitcode, but gold warns of every hidden symbol that it matches.
    static const char others[] =
        "{ [^O]*; O; O[^B]*; OB; OB[^J]*; OBJ; OBJ[^C]*; OBJC; OBJC[^_]*; };\n";
    if (link->linker.kind != LINKER_GOLD && !link->line.chooses_binding) {
        add_dynamic_list(link, options, others, strlen(others));
        return;
    }
    // A symbol gets the strictest visibility that any object asks for.
    arguments names = exported_symbols(&link->objects);
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = STV_PROTECTED};
    FOR_EACH_ITEM (name, names)
        add_symbol(link->start->object, *name, entry, 0);
}

static void export_from_program(struct link *link, arguments *options) {
    if (link->linker.kind != LINKER_GOLD) {
        APPEND(*options, "--export-dynamic-symbol=" PREFIX "*");
        return;
    }
    // gold takes no pattern there.
    arguments names = exported_symbols(&link->objects);
    if (!names.count)
        return;
    buffer list = {0};
    append_bytes(&list, "{\n", 2);
    FOR_EACH_ITEM (name, names) {
        const char *entry = format("\"%s\";\n", *name);
        append_bytes(&list, entry, strlen(entry));
    }
    append_bytes(&list, "};\n", 3);
    add_dynamic_list(link, options, (const char *)list.items, list.count);
}

void bind_symbols(struct link *link) {
    struct input options = {0};
    if (link->line.is_shared)
        bind_in_library(link, &options.words);
    else
        export_from_program(link, &options.words);
    APPEND(link->line.inputs, options);
}
