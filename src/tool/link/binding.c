#include "tool/link/binding.h"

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

static void add_dynamic_list(arguments *options, const struct unit *start, const char *text,
                             size_t size) {
    // In a list of the link's dependencies it shows as the start object, which outlives the link.
    const char *path = stand_in_for(start->name);
    write_file(path, (struct bytes){(uint8_t *)text, size});
    ADD_ARGUMENTS(options, "--dynamic-list", path);
}

static void bind_in_library(arguments *options, const struct link_line *line,
                            const struct linker *linker, const object_list *objects,
                            const struct unit *start) {
    // A library binds whatever its dynamic list leaves out, and this one lists all but PREFIX*.
    // It also reaches symbols in bitcode, but gold warns of every hidden symbol that it matches.
    static const char others[] =
        "{ [^O]*; O; O[^B]*; OB; OB[^J]*; OBJ; OBJ[^C]*; OBJC; OBJC[^_]*; };\n";
    if (linker->kind != LINKER_GOLD && !line->chooses_binding) {
        add_dynamic_list(options, start, others, strlen(others));
        return;
    }
    // A symbol gets the strictest visibility that any object asks for.
    arguments names = exported_symbols(objects);
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = STV_PROTECTED};
    FOR_EACH_ITEM (name, names)
        add_symbol(start->object, *name, entry, 0);
}

static void export_from_program(arguments *options, const struct linker *linker,
                                const object_list *objects, const struct unit *start) {
    if (linker->kind != LINKER_GOLD) {
        APPEND(*options, "--export-dynamic-symbol=" PREFIX "*");
        return;
    }
    // gold takes no pattern there.
    arguments names = exported_symbols(objects);
    if (!names.count)
        return;
    buffer list = {0};
    append_bytes(&list, "{\n", 2);
    FOR_EACH_ITEM (name, names) {
        const char *entry = format("\"%s\";\n", *name);
        append_bytes(&list, entry, strlen(entry));
    }
    append_bytes(&list, "};\n", 3);
    add_dynamic_list(options, start, (const char *)list.items, list.count);
}

void bind_objc_symbols(arguments *options, const struct link_line *line,
                       const struct linker *linker, const object_list *objects,
                       const struct unit *start) {
    if (line->is_shared)
        bind_in_library(options, line, linker, objects, start);
    else
        export_from_program(options, linker, objects, start);
}
