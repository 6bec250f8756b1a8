// Link-time optimization. Bitcode cannot be edited, so the linker first runs only to optimize it
// and to leave the objects that it makes. They take the bitcode's place, and the later passes
// treat them like any other.
#include "tool/link/linker_command.h"
#include "tool/link/process.h"
#include "tool/object/bitcode.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

// LLVM makes a plain call of any function of its own that it does not know.
#define EMPTY_CALL_PREFIX "llvm.none.clang.arc."
_Static_assert(sizeof EMPTY_CALL_PREFIX == sizeof ARC_CALL_PREFIX, "one overwrites the other");

static bool is_loaded_bitcode(const struct unit *unit) {
    return unit->is_loaded && unit->summary.kind == INPUT_BITCODE;
}

bool optimizes_objc(const struct link *link) {
    FOR_EACH_UNIT(unit, link->line)
    if (is_loaded_bitcode(unit) && needs_link_step(unit))
        return true;
    return false;
}

// These calls only hold ARC's optimizer back, which ran when the file was compiled. The pass that
// should remove them is missing from ELF linkers, whose code generator then stops at them.
static void rename_arc_calls(struct unit *unit) {
    struct bytes names = bitcode_names(unit->name, unit->bytes);
    const size_t length = strlen(ARC_CALL_PREFIX);
    const uint8_t *end = names.data + names.size;
    for (const uint8_t *at = names.data; (at = memmem(at, end - at, ARC_CALL_PREFIX, length));)
        memcpy((uint8_t *)at, EMPTY_CALL_PREFIX, sizeof EMPTY_CALL_PREFIX - 1);
    unit->is_replaced = true;
}

void define_arc_calls(struct object *object) {
    static const uint8_t on_x86_64[] = {0xf3, 0x0f, 0x1e, 0xfa, 0xc3}; // endbr64; ret
    static const uint32_t on_aarch64[] = {0xd503245f, 0xd65f03c0};     // bti c; ret
    uint32_t section = 0;
    FOR_EACH_ITEM (symbol, object->symbols) {
        if (symbol->section || !after(symbol->name, EMPTY_CALL_PREFIX))
            continue;
        if (!section) {
            section = add_section(object, ".text.quince_return",
                                  (Elf64_Shdr){.sh_type = SHT_PROGBITS,
                                               .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                                               .sh_addralign = 4});
            buffer *code = &object->sections.items[section].data;
            if (object->header.e_machine == EM_X86_64)
                append_bytes(code, on_x86_64, sizeof on_x86_64);
            else
                append_bytes(code, on_aarch64, sizeof on_aarch64);
        }
        symbol->section = section;
        symbol->entry.st_info = ELF64_ST_INFO(STB_LOCAL, STT_FUNC);
    }
}

// Apple's linker takes bitcode without being asked, so -flto may be missing from the link.
static void add_plugin(struct link *link) {
    arguments words = {0};
    ADD_ARGUMENTS(
        &words, "-plugin",
        format("%s/../../LLVMgold.so", ask_compiler(&link->settings, "-print-resource-dir")),
        "-plugin-opt=-data-sections");
    insert_input(&link->line, 0, (struct input){.option = {"plugin", "", words}});
}

// lld does not leave the objects that it finds in its cache.
static bool is_for_the_last_link(const struct link *link, const struct linker_option *option) {
    return asks_for_a_report(option) ||
           (link->linker.kind == LINKER_LLD && is_lto_option(option, "cache-dir"));
}

// The linker writes `path` for the one module of full LTO, and adds a number for each other one.
static void optimize(struct link *link, const char *path) {
    arguments command = linker_command(link, stand_in_for(&link->stand_ins, link->line.output),
                                       is_for_the_last_link);
    ADD_ARGUMENTS(&command, format("-plugin-opt=obj-path=%s", path),
                  "--unresolved-symbols=ignore-all");
    if (link->line.is_for_aarch64) // As in the driver.
        APPEND(command, "-plugin-opt=-aarch64-enable-global-merge=false");
    char *messages;
    link->status = run_capturing(&command, CAPTURE_ERRORS, &messages);
    link->earlier_messages = restore_names(&link->stand_ins, messages, IN_MESSAGES);
    fputs(link->earlier_messages, stderr);
}

static void take_the_place_of_bitcode(struct link *link, const char *path) {
    struct link_line *line = &link->line;
    size_t index = SIZE_MAX;
    FOR_EACH_ITEM (input, line->inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            unit->is_compiled = is_loaded_bitcode(unit);
            if (unit->is_compiled && index == SIZE_MAX)
                index = input - line->inputs.items;
        }
    }
    const struct input first = line->inputs.items[index];
    struct dirent **files;
    int count = scandir(path_folder(path), &files, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        const char *name = files[i]->d_name;
        struct input made = open_input(format("%s/%s", path_folder(path), name));
        if (!made.units.count)
            continue;
        made.path = name;
        made.source = first.path;
        made.is_lazy = first.is_lazy;
        struct unit *unit = made.units.items;
        unit->name = name;
        unit->is_replaced = true;
        unit->summary.has_arc_calls = memmem(unit->bytes.data, unit->bytes.size, EMPTY_CALL_PREFIX,
                                             strlen(EMPTY_CALL_PREFIX));
        unit->summary.is_for_full_lto = same(name, path_name(path));
        insert_input(line, index++, made);
    }
    if (!line->inputs.items[index - 1].source)
        fail("%s did not leave the code that it made of the bitcode", link->linker.path);
}

void run_lto(struct link *link) {
    if (!optimizes_objc(link))
        return;
    FOR_EACH_UNIT(unit, link->line)
    if (unit->is_loaded && unit->summary.has_arc_calls)
        rename_arc_calls(unit);
    FOR_EACH_ITEM (option, link->given) {
        if (is_lto_option(option, "emit-llvm") || is_lto_option(option, "emit-asm") ||
            is_lto_option(option, "index-only") || is_option(option, "version help")) {
            decline_merging(link, "the linker was asked to stop before it has made code");
            return;
        }
    }
    if (link->line.is_partial && link->linker.kind == LINKER_MOLD)
        fail("mold drops the symbols of bitcode in a partial link; use another linker with -r");
    if (!link->line.has_plugin && link->linker.kind != LINKER_LLD)
        add_plugin(link);
    const char *path = stand_in_for(&link->stand_ins, format("%s.lto.o", link->line.output));
    optimize(link, path);
    if (link->status == 0)
        take_the_place_of_bitcode(link, path);
}
