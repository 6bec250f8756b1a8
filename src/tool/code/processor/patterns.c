// Finds what linked code may refer to, without decoding it. A false report costs only the decoding
// of one function, which then shows it to be false.
#include "tool/code/processor/lifter.h"

#include <string.h>

static int64_t signed_field(uint32_t word, unsigned lowest, unsigned width) {
    return (int32_t)(word << (32 - lowest - width)) >> (32 - width);
}

static int64_t adr_distance(uint32_t word) {
    return signed_field(word, 5, 19) * 4 + (word >> 29 & 3);
}

// The offset of a load or store with an unsigned immediate, which counts in units of its size.
static uint64_t scaled_offset(uint32_t word) {
    bool is_128_bits = (word & 0xc4800000) == 0x04800000;
    return (uint64_t)(word >> 10 & 0xfff) << (is_128_bits ? 4 : word >> 30);
}

// Such an instruction leaves the general register of its first field's number as it was.
static bool is_store_or_vector(uint32_t word) {
    return (word & 0x08000000) && ((word & 0x04000000) || !(word & 0x00c00000));
}

void find_arm64_references(const uint8_t *bytes, size_t size, uint64_t address,
                           reference_visitor *visit, void *context) {
    uint64_t pages[32]; // What adrp last put in each register.
    uint32_t has_page = 0;
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        uint64_t site = address + at, target;
        unsigned result = word & 31, base = word >> 5 & 31;
        bool follows_page = has_page >> base & 1;
        if ((word & 0x7c000000) == 0x14000000) { // b, bl
            target = site + signed_field(word, 0, 26) * 4;
            visit(context, site, target, word >> 31 ? REFERENCE_ANY : REFERENCE_IF_LEAVING);
            continue;
        }
        if ((word & 0x9f000000) == 0x90000000) { // adrp
            pages[result] = (site & ~0xfffULL) + adr_distance(word) * 0x1000;
            has_page |= 1U << result;
            continue;
        }
        if ((word & 0x9f000000) == 0x10000000) // adr
            target = site + adr_distance(word);
        else if ((word & 0x3b000000) == 0x18000000) // ldr of a literal
            target = site + signed_field(word, 5, 19) * 4;
        else if (follows_page && (word & 0xffc00000) == 0x91000000) // add
            target = pages[base] + (word >> 10 & 0xfff);
        else if (follows_page && (word & 0x3b000000) == 0x39000000) // ldr, str
            target = pages[base] + scaled_offset(word);
        else
            continue;
        visit(context, site, target, REFERENCE_ANY);
        if (result == base && !is_store_or_vector(word))
            has_page &= ~(1U << result);
    }
}

void find_x86_64_references(const uint8_t *bytes, size_t size, uint64_t address,
                            reference_visitor *visit, void *context) {
    for (size_t at = 0; at + 1 < size; at++) {
        uint8_t byte = bytes[at];
        if (byte == 0xeb) // jmp, short
            visit(context, address + at, address + at + 2 + (int8_t)bytes[at + 1],
                  REFERENCE_IF_LEAVING);
        bool is_jump = byte == 0xe9 || (at > 0 && bytes[at - 1] == 0x0f && byte >> 4 == 8);
        bool is_relative_to_rip = (byte & 0xc7) == 0x05;
        if (at + 5 > size || !(byte == 0xe8 || is_jump || is_relative_to_rip))
            continue;
        int32_t distance;
        memcpy(&distance, bytes + at + 1, sizeof distance);
        visit(context, address + at, address + at + 5 + distance,
              is_jump && !is_relative_to_rip ? REFERENCE_IF_LEAVING : REFERENCE_ANY);
    }
}
