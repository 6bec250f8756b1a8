// Makes equal string literals in an image one object, as Apple's linker does. The first of them
// stays, and whatever referred to another refers to that one.
#include "tool/link/link.h"
#include "tool/link/records.h"
#include "tool/support/text.h"

// What clang emits for @"text" and CFSTR("text").
struct literal {
    uint64_t isa;
    uint32_t flags;
    uint64_t characters, length;
};
enum { LITERAL_IS_UTF16 = 0x10 };

// For each literal in a section, the one that replaces it, or null.
typedef VECTOR(struct shared_place *) replacements;

// Equal for equal literals. Null for one that is not as clang writes it.
static const char *key_of(struct place place) {
    struct literal literal;
    const Elf64_Rela *isa = relocation_at(place);
    if (!isa || !bytes_at(place, sizeof literal))
        return NULL;
    memcpy(&literal, bytes_at(place, sizeof literal), sizeof literal);
    uint64_t size = literal.flags & LITERAL_IS_UTF16 ? 2 * literal.length : literal.length;
    const uint8_t *text =
        bytes_at(follow_pointer(advanced(place, offsetof(struct literal, characters))), size);
    if (!text)
        return NULL;
    char *digits = NEW_ARRAY(char, 2 * size + 1); // The text can have zeroes in it.
    for (uint64_t i = 0; i < size; i++) {
        digits[2 * i] = (char)('a' + text[i] / 16);
        digits[2 * i + 1] = (char)('a' + text[i] % 16);
    }
    return format("%s %x %s", symbol_of(place.object, isa)->name, literal.flags, digits);
}

static replacements find_replacements(struct table *firsts, struct place literal) {
    replacements found = {0};
    for (; bytes_at(literal, sizeof(struct literal)); literal.offset += sizeof(struct literal)) {
        const char *key = key_of(literal);
        void **first = key ? table_place(firsts, key) : NULL;
        APPEND(found, first ? *first : NULL);
        if (first && !*first) {
            struct shared_place *place = *first = NEW(struct shared_place);
            place->place = literal;
        }
    }
    return found;
}

// An x86-64 instruction's displacement counts from its end, up to 8 bytes past the relocation.
static uint64_t bias_of(const struct object *object, const struct section *section,
                        const Elf64_Rela *relocation) {
    uint32_t type = ELF64_R_TYPE(relocation->r_info);
    bool is_relative = type == R_X86_64_PC32 || type == R_X86_64_GOTPCREL ||
                       type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX;
    bool is_code = section->header.sh_flags & SHF_EXECINSTR;
    return object->header.e_machine == EM_X86_64 && is_code && is_relative ? 8 : 0;
}

static void redirect(struct object *object, const replacements *by_section) {
    FOR_EACH_ITEM (section, object->sections) {
        FOR_EACH_ITEM (relocation, section->relocations) {
            struct place target = target_of(object, relocation);
            if (!target.object || !by_section[target.section].count)
                continue;
            uint64_t index =
                (target.offset + bias_of(object, section, relocation)) / sizeof(struct literal);
            if (index >= by_section[target.section].count ||
                !by_section[target.section].items[index])
                continue;
            uint32_t symbol = symbol_for(object, by_section[target.section].items[index]);
            relocation->r_info = ELF64_R_INFO(symbol, ELF64_R_TYPE(relocation->r_info));
            relocation->r_addend = (int64_t)(target.offset - index * sizeof(struct literal));
        }
    }
}

static void share_in(struct object *object, struct table *firsts) {
    replacements *by_section = NULL;
    for (uint32_t i = 0; i < object->sections.count; i++) {
        const struct section *section = &object->sections.items[i];
        if (!same(section->name, LITERAL_SECTION) || section->header.sh_flags & SHF_GROUP)
            continue;
        if (!by_section)
            by_section = NEW_ARRAY(replacements, object->sections.count);
        by_section[i] = find_replacements(firsts, (struct place){object, i, 0});
        // Unless a symbol still leads to one, it then costs the loader nothing.
        FOR_EACH (replacement, by_section[i])
            if (replacement)
                retire((struct place){object, i, replacement_at * sizeof(struct literal)},
                       sizeof(struct literal));
    }
    if (by_section)
        redirect(object, by_section);
}

void share_literals(struct link *link) {
    struct table firsts = {0};
    FOR_EACH (object, link->objects)
        share_in(object, &firsts);
}
