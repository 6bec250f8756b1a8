// The symbol tables. A linked file has the loader's, and until it is stripped the full one too.
#include "tool/object/elf/elf_reader.h"

#include "tool/support/by_address.h"
#include "tool/support/text.h"

static struct elf_symbol unnamed_symbol(const struct elf_file *elf,
                                        const struct elf_symbol_table *table, size_t index) {
    if (index >= table->count)
        view_fail(&elf->view, "malformed: a relocation names a symbol that does not exist");
    struct elf_symbol symbol = {0};
    memcpy(&symbol.entry, table->entries.data + index * sizeof symbol.entry, sizeof symbol.entry);
    if (symbol.entry.st_shndx < SHN_LORESERVE)
        symbol.section = symbol.entry.st_shndx;
    else if (symbol.entry.st_shndx == SHN_XINDEX && index < table->large_indexes.size / 4)
        symbol.section = little_endian(table->large_indexes.data + 4 * index, 4);
    if (elf->view.kind == IMAGE_OBJECT && symbol.section >= elf->section_count)
        view_fail(&elf->view, "malformed: there is no section %u", symbol.section);
    return symbol;
}

struct elf_symbol elf_symbol_at(struct elf_file *elf, const struct elf_symbol_table *table,
                                size_t index) {
    struct elf_symbol symbol = unnamed_symbol(elf, table, index);
    symbol.name = view_table_string(&elf->view, table->strings, symbol.entry.st_name);
    return symbol;
}

static const struct elf_symbol_table *fullest_table(struct elf_file *elf) {
    return elf->symbols.count || elf->view.kind == IMAGE_OBJECT ? &elf->symbols
                                                                : dynamic_symbols(elf);
}

static const struct elf_symbol_table *binding_table(struct elf_file *elf) {
    return elf->view.kind == IMAGE_OBJECT ? &elf->symbols : dynamic_symbols(elf);
}

static uint64_t address_of(const struct elf_file *elf, const struct elf_symbol *symbol) {
    if (!symbol->section || ELF64_ST_TYPE(symbol->entry.st_info) == STT_TLS)
        return 0;
    if (elf->view.kind != IMAGE_OBJECT)
        return symbol->entry.st_value;
    const struct view_section *section = &elf->view.sections.items[symbol->section];
    return section->is_loaded ? section->address + symbol->entry.st_value : 0;
}

// aarch64 marks where instructions start with $x, and where data does with $d.
static bool is_mapping_symbol(const char *name, char kind) {
    return name[0] == '$' && name[1] == kind && (!name[2] || name[2] == '.');
}

static struct view_symbol described(const struct elf_file *elf, struct elf_symbol symbol) {
    bool is_mark = is_mapping_symbol(symbol.name, 'x') || is_mapping_symbol(symbol.name, 'd') ||
                   ELF64_ST_TYPE(symbol.entry.st_info) == STT_FILE ||
                   ELF64_ST_TYPE(symbol.entry.st_info) == STT_SECTION;
    return (struct view_symbol){
        .name = is_mark ? "" : symbol.name,
        .address = address_of(elf, &symbol),
        .is_undefined = symbol.entry.st_shndx == SHN_UNDEF,
        .is_external = ELF64_ST_BIND(symbol.entry.st_info) != STB_LOCAL,
        .is_weak = ELF64_ST_BIND(symbol.entry.st_info) == STB_WEAK,
    };
}

size_t elf_symbol_count(struct view *view) {
    return fullest_table(elf_of(view))->count;
}

struct view_symbol elf_symbol(struct view *view, size_t index) {
    struct elf_file *elf = elf_of(view);
    return described(elf, elf_symbol_at(elf, fullest_table(elf), index));
}

uint64_t elf_symbol_address(struct view *view, size_t index) {
    struct elf_file *elf = elf_of(view);
    struct elf_symbol symbol = unnamed_symbol(elf, fullest_table(elf), index);
    return address_of(elf, &symbol);
}

static view_symbols external_symbols(struct elf_file *elf, bool undefined) {
    const struct elf_symbol_table *table = binding_table(elf);
    view_symbols symbols = {0};
    for (size_t index = 1; index < table->count; index++) {
        Elf64_Sym entry = unnamed_symbol(elf, table, index).entry;
        if (ELF64_ST_BIND(entry.st_info) != STB_LOCAL && (entry.st_shndx == SHN_UNDEF) == undefined)
            APPEND(symbols, described(elf, elf_symbol_at(elf, table, index)));
    }
    return symbols;
}

view_symbols elf_imports(struct view *view) {
    return external_symbols(elf_of(view), true);
}

view_symbols elf_exports(struct view *view) {
    return external_symbols(elf_of(view), false);
}

// A symbol that the image defines is taken to be bound to that definition, as its Objective-C
// symbols are.
struct pointer relocation_target(struct elf_file *elf, const Elf64_Rela *relocation) {
    const struct elf_symbol_table *table = binding_table(elf);
    size_t index = ELF64_R_SYM(relocation->r_info);
    struct elf_symbol symbol = unnamed_symbol(elf, table, index);
    if (symbol.entry.st_shndx == SHN_UNDEF || symbol.entry.st_shndx == SHN_COMMON)
        return (struct pointer){.symbol = elf_symbol_at(elf, table, index).name,
                                .is_weak = ELF64_ST_BIND(symbol.entry.st_info) == STB_WEAK};
    uint64_t address = address_of(elf, &symbol);
    return (struct pointer){.address = address ? address + (uint64_t)relocation->r_addend : 0};
}

span_vector elf_data_in_code(struct view *view) {
    struct mark {
        uint64_t address;
        bool starts_data;
    };
    struct elf_file *elf = elf_of(view);
    VECTOR(struct mark) marks = {0};
    for (size_t index = 0; view->processor == PROCESSOR_ARM64 && index < elf->symbols.count;
         index++) {
        struct elf_symbol symbol = elf_symbol_at(elf, &elf->symbols, index);
        bool starts_data = is_mapping_symbol(symbol.name, 'd');
        if (starts_data || is_mapping_symbol(symbol.name, 'x'))
            APPEND(marks, (struct mark){address_of(elf, &symbol), starts_data});
    }
    SORT_BY_ADDRESS(marks);

    span_vector spans = {0};
    FOR_EACH (mark, marks) {
        const struct view_section *section = view_section_at(view, mark.address);
        if (!mark.starts_data || !section || !section->is_code)
            continue;
        uint64_t end = section->address + section->size;
        if (mark_at + 1 < marks.count && marks.items[mark_at + 1].address < end)
            end = marks.items[mark_at + 1].address;
        APPEND(spans, (struct span){mark.address, end - mark.address});
    }
    return spans;
}
