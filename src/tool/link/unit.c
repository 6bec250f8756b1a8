#include "tool/link/unit.h"

#include "tool/link/catalog.h"
#include "tool/object/ar.h"
#include "tool/object/bitcode.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

struct reading {
    const char *name;
    struct bytes file;
    struct file_summary summary;
};

static bool mentions(struct bytes bytes, const char *text) {
    return memmem(bytes.data, bytes.size, text, strlen(text));
}

static void summarize_elf(struct view *view, struct file_summary *summary) {
    const struct elf_file *elf = elf_of(view);
    bool is_object = elf->header.e_type == ET_REL;
    summary->view = view;
    summary->kind = is_object ? INPUT_OBJECT : INPUT_SHARED;
    for (size_t i = 0; i < elf->section_count; i++) {
        const char *name = view->sections.items[i].name;
        if (!elf->sections[i].sh_size || after(name, ".data") || after(name, ".rela"))
            continue;
        if (same(name, ".llvm.lto"))
            summary->fat_bitcode = elf_section_bytes(elf, i);
        summary->is_start_object |= is_object && same(name, IMAGE_NOTE_SECTION);
        summary->has_literals |= same(name, CF_LITERAL_SECTION) || same(name, NS_LITERAL_SECTION);
        if (!after(name, "objc_"))
            continue;
        summary->acts_by_itself |= is_one_of(name, "objc_catlist objc_catlist2 objc_nlclslist");
        summary->has_lists |= summary->acts_by_itself || same(name, "objc_classlist");
    }
}

// What clang emits for each has a fixed name. The module flag "ThinLTO" is there only to turn that
// off.
static void summarize_bitcode(struct bytes names, struct bytes file, struct file_summary *summary) {
    summary->kind = INPUT_BITCODE;
    summary->has_lists =
        mentions(names, "OBJC_LABEL_CLASS_$") || mentions(names, "OBJC_LABEL_CATEGORY_$");
    summary->has_literals =
        mentions(names, "_unnamed_cfstring_") || mentions(names, "_unnamed_nsstring_");
    summary->has_arc_calls = mentions(names, ARC_CALL_PREFIX);
    summary->is_for_full_lto = mentions(file, "ThinLTO");
}

static void read_summary(void *context) {
    struct reading *reading = context;
    struct bytes file = reading->file;
    if (is_archive(file.data, file.size))
        reading->summary.kind = INPUT_ARCHIVE;
    else if (is_bitcode(file))
        summarize_bitcode(bitcode_names(reading->name, file), file, &reading->summary);
    else if (is_elf(file) && !same(elf_architecture(reading->name, file), "other"))
        summarize_elf(open_elf(reading->name, file), &reading->summary);
}

// Damage is for the linker to report, since it may not need the file at all.
struct file_summary summarize(const char *name, struct bytes file) {
    struct reading reading = {name, file, {.kind = INPUT_OTHER}};
    const char *damage = attempt(read_summary, &reading);
    return damage ? (struct file_summary){.kind = INPUT_OTHER, .damage = damage} : reading.summary;
}

void replace_unit(struct unit *unit, struct bytes bytes) {
    unit->bytes = bytes;
    unit->summary = summarize(unit->name, bytes);
    unit->is_replaced = true;
}

bool needs_link_step(const struct unit *unit) {
    return unit->summary.has_lists || unit->summary.has_literals || unit->summary.has_arc_calls ||
           unit->original_is_misread;
}

static struct elf_symbol as_in_an_object(struct bitcode_symbol symbol) {
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(symbol.is_weak ? STB_WEAK : STB_GLOBAL,
                                                symbol.is_thread_local ? STT_TLS : STT_NOTYPE),
                       .st_other = symbol.is_hidden ? STV_HIDDEN : STV_DEFAULT};
    if (!symbol.is_undefined)
        entry.st_shndx = symbol.is_common ? SHN_COMMON : SHN_ABS;
    return (struct elf_symbol){entry, symbol.name, 0};
}

symbol_list external_symbols(const struct unit *unit) {
    symbol_list found = {0};
    if (unit->summary.kind == INPUT_BITCODE) {
        bitcode_symbols all = read_bitcode_symbols(unit->name, unit->bytes);
        FOR_EACH (symbol, all)
            if (symbol.is_external)
                APPEND(found, as_in_an_object(symbol));
    } else if (unit->summary.kind == INPUT_OBJECT) {
        struct elf_file *elf = elf_of(unit->summary.view);
        size_t first = elf->symbols.count ? elf->sections[elf->symbols.section].sh_info : 0;
        for (size_t i = first; i < elf->symbols.count; i++)
            APPEND(found, elf_symbol_at(elf, &elf->symbols, i));
    }
    return found;
}
