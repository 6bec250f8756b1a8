// Makes equal string literals in an image one object, as Apple's linker does. The first of them
// stays, and whatever referred to another refers to that one.
#include "tool/link/link.h"
#include "tool/link/records.h"
#include "tool/support/text.h"

// What clang emits for a literal. Each form has a section of its own, and begins with its class.
static const struct form {
    const char *section, *usual_class;
    uint64_t size, flags_at, characters_at, length_at; // Zero for a field that it lacks.
} forms[] = {
    {CF_LITERAL_SECTION, "__CFConstantStringClassReference", 32, 8, 16, 24},
    {NS_LITERAL_SECTION, CLASS_SYMBOL_PREFIX "NSConstantString", 24, 0, 8, 16},
};
enum { LITERAL_IS_UTF16 = 0x10 };

struct duplicate {
    uint64_t offset;
    struct shared_place *first;
};

// Those in one section, in order.
struct duplicates {
    struct duplicate *items;
    size_t count, capacity;
    const struct form *form;
};

static uint32_t field_of(struct place literal, uint64_t offset) {
    return offset ? little_endian(bytes_at(advanced(literal, offset), 4), 4) : 0;
}

// As UTF-8. `data` is null if the literal is not as clang writes it.
static struct bytes text_of(const struct form *form, struct place literal) {
    bool is_utf16 = field_of(literal, form->flags_at) & LITERAL_IS_UTF16;
    size_t size = (size_t)field_of(literal, form->length_at) << is_utf16;
    const uint8_t *text = bytes_at(follow_pointer(advanced(literal, form->characters_at)), size);
    if (!text || !is_utf16)
        return (struct bytes){text, size};
    uint8_t *marked = NEW_ARRAY(uint8_t, size + 2);
    memcpy(mempcpy(marked, "\xff\xfe", 2), text, size);
    size += 2;
    text = (const uint8_t *)decode_text(marked, &size);
    return (struct bytes){text, size};
}

// Equal for equal literals, of whichever form, or null.
static const char *key_of(const struct form *form, struct place literal, const char *class_symbol) {
    struct bytes text = bytes_at(literal, form->size) ? text_of(form, literal) : (struct bytes){0};
    if (!text.data)
        return NULL;
    char *digits = NEW_ARRAY(char, 2 * text.size + 1); // The text can have zeroes in it.
    for (size_t i = 0; i < text.size; i++) {
        digits[2 * i] = (char)('a' + text.data[i] / 16);
        digits[2 * i + 1] = (char)('a' + text.data[i] % 16);
    }
    return same(class_symbol, form->usual_class) ? digits : format("%s %s", class_symbol, digits);
}

// Literals are told by their classes, since ASan puts padding between them.
static struct duplicates find_duplicates(struct table *firsts, const struct form *form,
                                         struct place literal) {
    struct duplicates found = {.form = form};
    FOR_EACH_ITEM (relocation, section_at(literal)->relocations) {
        const char *name = symbol_of(literal.object, relocation)->name;
        if (!same(name, form->usual_class) && !after(name, CLASS_SYMBOL_PREFIX))
            continue;
        literal.offset = relocation->r_offset;
        const char *key = key_of(form, literal, name);
        void **first = key ? table_place(firsts, key) : NULL;
        if (first && *first) {
            APPEND(found, (struct duplicate){literal.offset, *first});
        } else if (first) {
            struct shared_place *place = *first = NEW(struct shared_place);
            place->place = literal;
        }
    }
    return found;
}

static const struct duplicate *duplicate_at(const struct duplicates *all, uint64_t offset) {
    size_t low = 0;
    for (size_t high = all->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all->items[middle].offset + all->form->size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < all->count && all->items[low].offset <= offset ? &all->items[low] : NULL;
}

// A switch can become a table of offsets that all count from the table's start.
static bool is_in_a_table(const struct object *object, const struct section *section,
                          const Elf64_Rela *relocation) {
    return !(section->header.sh_flags & SHF_EXECINSTR) &&
           ELF64_R_TYPE(relocation->r_info) == relocation_type(object, OFFSET_RELOCATION);
}

static bool is_one_table(const struct section *section) {
    return after(section->name, ".rodata..Lreltable.") ||
           after(section->name, ".rodata..Lswitch.table.");
}

// The offset in its section of what a relocation means, which its addend may lie outside of.
static uint64_t offset_meant(const struct object *object, const struct section *section,
                             const Elf64_Rela *relocation, uint64_t target) {
    if (is_in_a_table(object, section, relocation))
        return target - relocation->r_offset;
    uint32_t type = ELF64_R_TYPE(relocation->r_info);
    bool is_relative = type == R_X86_64_PC32 || type == R_X86_64_GOTPCREL ||
                       type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX;
    // An instruction's displacement counts from its end, up to 8 bytes past the relocation.
    return object->header.e_machine == EM_X86_64 && is_relative ? target + 8 : target;
}

// ASan lists each variable's address, size and padded size. It must go on guarding the duplicate,
// since the first may have no padding.
static bool is_for_asan(struct place field, const struct form *form) {
    const uint8_t *words = bytes_at(field, 3 * sizeof(uint64_t));
    if (!words || little_endian(words + 8, 8) != form->size ||
        little_endian(words + 16, 8) <= form->size)
        return false;
    FOR_EACH_ITEM (symbol, field.object->symbols)
        if (after(symbol->name, "__asan_register_"))
            return true;
    return false;
}

// Without -fdata-sections there is no telling where a table starts, so its literals must all stay.
static void keep_those_in_unknown_tables(struct object *object, struct duplicates *by_section) {
    FOR_EACH_ITEM (section, object->sections)
        FOR_EACH_ITEM (relocation, section->relocations)
            if (is_in_a_table(object, section, relocation) && !is_one_table(section))
                by_section[symbol_of(object, relocation)->section].count = 0;
}

static void redirect(struct object *object, uint32_t index, const struct duplicates *by_section) {
    const struct section *section = &object->sections.items[index];
    FOR_EACH_ITEM (relocation, section->relocations) {
        struct place target = target_of(object, relocation);
        const struct duplicates *all = &by_section[target.section];
        if (!target.object || !all->count)
            continue;
        const struct duplicate *duplicate =
            duplicate_at(all, offset_meant(object, section, relocation, target.offset));
        if (!duplicate ||
            is_for_asan((struct place){object, index, relocation->r_offset}, all->form))
            continue;
        relocation->r_info =
            ELF64_R_INFO(symbol_for(object, duplicate->first), ELF64_R_TYPE(relocation->r_info));
        relocation->r_addend = (int64_t)(target.offset - duplicate->offset);
    }
}

static void share_in(struct object *object, struct table *firsts) {
    struct duplicates *by_section = NEW_ARRAY(struct duplicates, object->sections.count);
    for (uint32_t i = 0; i < object->sections.count; i++)
        for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
            if (same(object->sections.items[i].name, form->section) &&
                !(object->sections.items[i].header.sh_flags & SHF_GROUP))
                by_section[i] = find_duplicates(firsts, form, (struct place){object, i, 0});
    keep_those_in_unknown_tables(object, by_section);
    for (uint32_t i = 0; i < object->sections.count; i++) {
        redirect(object, i, by_section);
        // Unless something still leads to one, it then costs the loader nothing.
        FOR_EACH (duplicate, by_section[i])
            retire((struct place){object, i, duplicate.offset}, by_section[i].form->size);
    }
}

void share_literals(struct link *link) {
    struct table firsts = {0};
    FOR_EACH_UNIT(unit, link->line)
    if (unit->object && unit->summary.has_literals)
        share_in(unit->object, &firsts);
}
