// A linker copies a function as it is, but for the fields that relocations name. Those are left out
// of the comparison. Since many small functions differ in nothing else, a field that leads to a
// string or to an imported function must lead to the same one in both files.
#include "tool/analysis/evidence/code_match.h"

#include "tool/support/by_address.h"
#include "tool/support/text.h"

enum { LONGEST_COMPARED = 1024, ARM64_NOP = (int)0xd503201f };

struct code_pattern {
    struct view *object;
    uint64_t start;
    struct bytes code;
    bool *is_rewritten; // For each byte.
    code_relocations relocations;
};

struct comparison {
    const struct code_pattern *pattern;
    struct view *linked;
    uint64_t address;
    const uint8_t *copy;
};

static uint64_t function_size(struct view *object, uint64_t start) {
    const struct view_section *section = view_section_at(object, start);
    if (!section || !section->is_code)
        return 0;
    uint64_t end = section->address + section->size;
    address_vector starts = view_function_starts(object);
    size_t low = COUNT_UP_TO(starts, start);
    return (low < starts.count && starts.items[low] < end ? starts.items[low] : end) - start;
}

static int64_t signed_bits(uint64_t word, unsigned first, unsigned count) {
    return (int64_t)(bits(word, first, count) << (64 - count)) >> (64 - count);
}

static uint32_t word_at(const struct comparison *comparison, size_t offset) {
    return little_endian(comparison->copy + offset, 4);
}

static int64_t adr_offset(uint32_t word) {
    return signed_bits(word, 5, 19) * 4 + (int64_t)bits(word, 29, 2);
}

// What the linker wrote into the field. 0 if that is only half of an address, as with an adrp.
static uint64_t arm64_destination(const struct comparison *comparison,
                                  enum code_relocation_kind kind, size_t offset) {
    uint32_t word = word_at(comparison, offset);
    uint64_t place = comparison->address + offset;
    if (kind == RELOCATION_BRANCH)
        return bits(word, 26, 5) == 5 ? place + signed_bits(word, 0, 26) * 4 : 0;
    if ((word & 0x9f000000) == 0x10000000) // The pair has become an adr and a nop.
        return place + adr_offset(word);
    if (kind != RELOCATION_PAGE_OFFSET || (word & 0xffc00000) != 0x91000000 || offset < 4)
        return 0;
    uint32_t page = word_at(comparison, offset - 4);
    if ((page & 0x9f000000) != 0x90000000 || bits(page, 0, 5) != bits(word, 5, 5))
        return 0;
    return ((place - 4) & ~(uint64_t)0xfff) + adr_offset(page) * 4096 + bits(word, 10, 12);
}

static uint64_t destination(const struct comparison *comparison,
                            const struct code_relocation *relocation, size_t offset) {
    if (relocation->is_through_got)
        return 0;
    if (comparison->pattern->object->processor == PROCESSOR_ARM64)
        return arm64_destination(comparison, relocation->kind, offset);
    if (relocation->kind != RELOCATION_BRANCH && relocation->kind != RELOCATION_RELATIVE)
        return 0;
    return comparison->address + offset + 4 + (int32_t)word_at(comparison, offset);
}

static bool holds_strings(const struct view_section *section) {
    return section && (same(section->name, "cstring") || after(section->name, ".rodata.str1"));
}

static bool leads_to_same(const struct comparison *comparison,
                          const struct code_relocation *relocation, size_t offset) {
    uint64_t there = destination(comparison, relocation, offset);
    struct pointer target = relocation->target;
    if (there && target.symbol) {
        const char *imported = view_stub_target(comparison->linked, there).symbol;
        return !imported || same(imported, target.symbol);
    }
    if (there && holds_strings(view_section_at(comparison->pattern->object, target.address)))
        return same(view_probe_string(comparison->pattern->object, target.address),
                    view_probe_string(comparison->linked, there));
    return true;
}

// A linker may also shorten a load through the GOT, which changes the bytes around the field.
static void mark_rewritten(struct code_pattern *pattern, const struct code_relocation *relocation) {
    bool is_relaxed = pattern->object->processor == PROCESSOR_X86_64 &&
                      (relocation->is_through_got || relocation->kind == RELOCATION_OTHER);
    size_t offset = relocation->address - pattern->start, before = is_relaxed ? 3 : 0;
    size_t length = relocation->kind == RELOCATION_ABSOLUTE ? pattern->object->pointer_size : 4;
    for (size_t at = offset < before ? 0 : offset - before;
         at < offset + length && at < pattern->code.size; at++)
        pattern->is_rewritten[at] = true;
}

// Between functions an x86-64 object has padding, which a linker may drop.
static size_t without_padding(const struct view *object, struct bytes code) {
    static const uint8_t fillers[] = {0x00, 0x0f, 0x1f, 0x2e, 0x40, 0x44,
                                      0x66, 0x80, 0x84, 0x90, 0xcc};
    size_t size = code.size;
    while (object->processor == PROCESSOR_X86_64 && size > 1 && code.size - size < 15 &&
           memchr(fillers, code.data[size - 1], sizeof fillers))
        size--;
    return size;
}

struct code_pattern *code_pattern_of(struct view *object, uint64_t start) {
    struct code_pattern *pattern = NEW(struct code_pattern);
    *pattern = (struct code_pattern){.object = object, .start = start};
    struct bytes code = view_probe(object, start);
    uint64_t size = function_size(object, start);
    size = size < LONGEST_COMPARED ? size : LONGEST_COMPARED;
    if (!size || code.size < size || object->processor == PROCESSOR_OTHER)
        return pattern;

    code_relocations all = view_relocations(object);
    size_t first = COUNT_BELOW(all, start), count = COUNT_BELOW(all, start + size) - first;
    if (count)
        pattern->relocations = (code_relocations){all.items + first, count, 0};
    pattern->code =
        (struct bytes){code.data, without_padding(object, (struct bytes){code.data, size})};
    // A field that is not yet filled in looks like padding.
    uint64_t last_field_end = count ? all.items[first + count - 1].address + 4 - start : 0;
    if (last_field_end > pattern->code.size && last_field_end <= size)
        pattern->code.size = last_field_end;
    pattern->is_rewritten = NEW_ARRAY(bool, size);
    FOR_EACH_ITEM (relocation, pattern->relocations)
        mark_rewritten(pattern, relocation);
    return pattern;
}

// Apple's linkers may also fold an address into the load that uses it, which has no relocation.
static bool is_folded_load(const struct comparison *comparison, size_t offset) {
    offset &= ~(size_t)3;
    if (comparison->linked->processor != PROCESSOR_ARM64 ||
        offset + 4 > comparison->pattern->code.size || !offset)
        return false;
    return word_at(comparison, offset - 4) == (uint32_t)ARM64_NOP &&
           bits(word_at(comparison, offset), 27, 1);
}

size_t match_code(const struct code_pattern *pattern, struct view *linked, uint64_t address) {
    struct bytes copy = view_probe(linked, address);
    if (!pattern->code.size || copy.size < pattern->code.size)
        return 0;
    struct comparison comparison = {pattern, linked, address, copy.data};
    size_t matched = 1; // A function that is one branch has no other bytes to show.
    for (size_t offset = 0; offset < pattern->code.size; offset++) {
        if (pattern->is_rewritten[offset])
            continue;
        if (pattern->code.data[offset] == copy.data[offset])
            matched++;
        else if (!is_folded_load(&comparison, offset))
            return 0;
    }
    FOR_EACH_ITEM (relocation, pattern->relocations) {
        size_t offset = relocation->address - pattern->start;
        if (offset + 4 <= pattern->code.size && !leads_to_same(&comparison, relocation, offset))
            return 0;
    }
    return matched;
}
