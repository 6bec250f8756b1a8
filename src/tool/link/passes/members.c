// Decides which archive members are in the link. They are then linked in their archive's order, as
// by ld64, and not in the order in which the linker came to need them.
//
// Only the linker knows which members it would pick, so it gets a trial. There each unit is a
// stub: its external symbols, and a section that holds its position. The trial has no code to
// relocate or to optimize, and its output lists the units that went into it, whatever their names.
#include "tool/link/archive.h"
#include "tool/link/linker_command.h"
#include "tool/link/process.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#define POSITIONS_SECTION "quince_positions"

static void load_requested_members(struct link_line *line) {
    FOR_EACH_ITEM (input, line->inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (line->loads_objc && unit->summary.damage)
                fail("%s", unit->summary.damage);
            unit->is_loaded |= input->is_forced || input->is_inside_whole ||
                               (line->loads_objc && unit->summary.has_lists);
        }
    }
}

// Optimization can remove a reference that loaded a member, so the link that follows it has to be
// told of every one.
static bool must_be_decided(const struct input *input, const struct unit *unit, bool optimizes) {
    return optimizes || input->is_lazy || needs_link_step(unit);
}

static bool needs_a_trial(const struct link *link) {
    bool optimizes = optimizes_objc(link);
    FOR_EACH_UNIT(unit, link->line)
    if (!unit->is_loaded && (optimizes || needs_link_step(unit)))
        return true;
    return false;
}

static uint32_t add_room(struct object *stub, const char *name, uint64_t flags) {
    return add_section(stub, name,
                       (Elf64_Shdr){.sh_type = SHT_NOBITS,
                                    .sh_flags = SHF_ALLOC | SHF_WRITE | flags,
                                    .sh_size = 8,
                                    .sh_addralign = 8});
}

static struct new_member stub_of(const struct link *link, const struct unit *unit) {
    struct object *stub = new_object(link->line.is_for_aarch64 ? EM_AARCH64 : EM_X86_64);
    uint32_t positions = add_section(stub, POSITIONS_SECTION,
                                     (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_addralign = 1});
    append_bytes(&stub->sections.items[positions].data, &unit->position, sizeof unit->position);
    uint32_t data = add_room(stub, ".bss", 0), thread_data = add_room(stub, ".tbss", SHF_TLS);

    struct new_member member = {.name = format("%zu.o", unit->position)};
    symbol_list symbols = external_symbols(unit);
    FOR_EACH (symbol, symbols) {
        bool is_per_thread = ELF64_ST_TYPE(symbol.entry.st_info) == STT_TLS;
        bool is_weak = ELF64_ST_BIND(symbol.entry.st_info) == STB_WEAK;
        Elf64_Sym entry = {.st_info = ELF64_ST_INFO(is_weak ? STB_WEAK : STB_GLOBAL,
                                                    is_per_thread ? STT_TLS : STT_NOTYPE)};
        uint32_t section = 0;
        if (symbol.entry.st_shndx == SHN_COMMON) {
            entry.st_shndx = SHN_COMMON;
            entry.st_value = entry.st_size = 8;
        } else if (symbol.entry.st_shndx != SHN_UNDEF) {
            section = is_per_thread ? thread_data : data;
        }
        if (symbol.entry.st_shndx != SHN_UNDEF)
            APPEND(member.definitions, symbol.name);
        add_symbol(stub, symbol.name, entry, section);
    }
    member.bytes = write_object(stub);
    return member;
}

static const char *stub_archive(struct link *link, struct table *written,
                                const struct input *input) {
    void **path = table_place(written, input->real_path);
    if (!*path) {
        new_members stubs = {0};
        FOR_EACH_ITEM (unit, input->units)
            APPEND(stubs, stub_of(link, unit));
        *path = (void *)stand_in_for(&link->stand_ins, input->path);
        write_archive(*path, stubs);
    }
    return *path;
}

static arguments trial_command(struct link *link, const char *output) {
    arguments command = {0};
    ADD_ARGUMENTS(&command, link->linker.path, "-o", output);
    struct table archives = {0};
    FOR_EACH_ITEM (input, link->line.inputs) {
        if (input->real_path && input->is_forced)
            add_whole_archive(&command, input, stub_archive(link, &archives, input));
        else if (input->real_path)
            APPEND(command, stub_archive(link, &archives, input));
        else if (input->units.count)
            APPEND(command, write_stand_in(&link->stand_ins, input->path,
                                           stub_of(link, input->units.items).bytes));
        else if (!input->is_expanded && !asks_for_a_report(&input->option) &&
                 !is_option(&input->option, "plugin plugin-opt gc-sections fatal-warnings"))
            add_as_given(&command, input);
    }
    // Errors are for the real link to report.
    ADD_ARGUMENTS(&command, "--allow-multiple-definition", "--unresolved-symbols=ignore-all",
                  "--noinhibit-exec");
    return command;
}

struct trial {
    struct link *link;
    struct table picked; // The positions of the units that the linker took.
};

static void run_trial(void *context) {
    struct link *link = ((struct trial *)context)->link;
    struct table *picked = &((struct trial *)context)->picked;
    const char *output = stand_in_for(&link->stand_ins, link->line.output);
    arguments command = trial_command(link, output);
    char *messages;
    run_capturing(&command, CAPTURE_OUTPUT | CAPTURE_ERRORS, &messages);
    struct view *view = summarize(output, map_file(output)).view;
    for (size_t i = 0; view && i < view->sections.count; i++) {
        if (!same(view->sections.items[i].name, POSITIONS_SECTION))
            continue;
        struct bytes positions = elf_section_bytes(elf_of(view), i);
        for (size_t at = 0; at + sizeof at <= positions.size; at += sizeof at)
            *table_place_number(picked, little_endian(positions.data + at, sizeof at)) = picked;
    }
    if (picked->count)
        return;
    const char *text = restore_names(&link->stand_ins, messages, IN_MESSAGES);
    fail("a trial link did not tell which archive members are needed: %.*s",
         (int)strcspn(text, "\n"), text);
}

static void load_picked(struct link *link, const struct table *picked, bool optimizes) {
    FOR_EACH_ITEM (input, link->line.inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (must_be_decided(input, unit, optimizes) && table_get_number(picked, unit->position))
                unit->is_loaded = true;
}

// Around LTO a linker can lose sight of a symbol's definition, and take its member a second time.
// An archive of plain native code stays, for the calls that code generation adds.
static void close_archives(struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (input->real_path && (needs_link_step(unit) || unit->summary.kind == INPUT_BITCODE))
                *table_place(&link->spent_archives, input->real_path) = link;
}

static void load_needed_members(struct link *link) {
    struct trial trial = {.link = link};
    decline_merging(link, attempt(run_trial, &trial));
    load_picked(link, &trial.picked, false);
    if (!trial.picked.count || !optimizes_objc(link))
        return;
    load_picked(link, &trial.picked, true);
    close_archives(link);
}

void choose_members(struct link *link) {
    load_requested_members(&link->line);
    if (needs_a_trial(link))
        load_needed_members(link);
    else if (optimizes_objc(link))
        close_archives(link);
    link->assumes_every_class =
        link->settings.merge != MERGE_OFF && !link->line.is_partial && !link->obstacle;
}
