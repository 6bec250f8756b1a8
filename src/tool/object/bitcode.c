// A bitcode file is a row of blocks, each of which says how long it is. The two that matter here
// hold one run of bytes each, so no more of the bit stream has to be understood.
#include "tool/object/bitcode.h"

#include "tool/support/message.h"

#include <string.h>

enum { WORD = 4, ENTER_BLOCK = 1, STRINGS_BLOCK = 23, SYMBOLS_BLOCK = 25 };

// The symbol table is made of 32-bit words. A name is two: where it starts, and its length.
enum { HEADER_SYMBOLS = 7, HEADER_SYMBOL_COUNT = 8 };
enum { SYMBOL_NAME = 0, SYMBOL_SOURCE_NAME = 2, SYMBOL_FLAGS = 5, SYMBOL_WORDS = 6 };
enum {
    FLAG_HIDDEN = 1 << 0,
    FLAG_UNDEFINED = 1 << 3,
    FLAG_WEAK = 1 << 4,
    FLAG_COMMON = 1 << 5,
    FLAG_THREAD_LOCAL = 1 << 8,
    FLAG_GLOBAL = 1 << 10,
    FLAG_ONLY_FOR_LLVM = 1 << 11,
};

bool is_bitcode(struct bytes file) {
    return file.size >= WORD && memcmp(file.data, "BC\xc0\xde", WORD) == 0;
}

static struct bytes slice(const char *path, struct bytes whole, uint64_t start, uint64_t size) {
    if (start > whole.size || size > whole.size - start)
        fail("%s: truncated or malformed bitcode", path);
    return (struct bytes){whole.data + start, size};
}

static uint64_t word_at(const char *path, struct bytes words, uint64_t index) {
    return little_endian(slice(path, words, index * WORD, WORD).data, WORD);
}

// 24 bits define and begin the record. Its length follows in groups of five bits, each with a sixth
// that says whether there is another, and its bytes start at the next word.
static struct bytes contents_of(const char *path, struct bytes block) {
    uint64_t length = 0, bit = 24;
    for (unsigned shift = 0; shift < 40; shift += 5) {
        uint64_t group = bits(little_endian(slice(path, block, bit / 8, 2).data, 2), bit % 8, 6);
        length |= bits(group, 0, 5) << shift;
        bit += 6;
        if (!bits(group, 5, 1))
            break;
    }
    return slice(path, block, (bit + 31) / 32 * WORD, length);
}

static struct bytes find_block(const char *path, struct bytes file, unsigned wanted) {
    for (uint64_t at = 1; (at + 2) * WORD <= file.size;) {
        uint64_t header = word_at(path, file, at), length = word_at(path, file, at + 1);
        if (bits(header, 0, 2) != ENTER_BLOCK)
            break;
        struct bytes block = slice(path, file, (at + 2) * WORD, length * WORD);
        if (bits(header, 2, 8) == wanted)
            return contents_of(path, block);
        at += 2 + length;
    }
    fail("%s: its bitcode has no table of symbols; compile it with -flto", path);
}

struct bytes bitcode_names(const char *path, struct bytes file) {
    return find_block(path, file, STRINGS_BLOCK);
}

static const char *name_at(const char *path, struct bytes names, struct bytes entry, unsigned at) {
    struct bytes name = slice(path, names, word_at(path, entry, at), word_at(path, entry, at + 1));
    return arena_copy((const char *)name.data, name.size);
}

bitcode_symbols read_bitcode_symbols(const char *path, struct bytes file) {
    struct bytes names = bitcode_names(path, file), table = find_block(path, file, SYMBOLS_BLOCK);
    const uint64_t size = (uint64_t)SYMBOL_WORDS * WORD;
    uint64_t start = word_at(path, table, HEADER_SYMBOLS);
    bitcode_symbols symbols = {0};
    for (uint64_t i = 0; i < word_at(path, table, HEADER_SYMBOL_COUNT); i++) {
        struct bytes entry = slice(path, table, start + i * size, size);
        uint64_t flags = word_at(path, entry, SYMBOL_FLAGS);
        APPEND(symbols, (struct bitcode_symbol){
                            .name = name_at(path, names, entry, SYMBOL_NAME),
                            .source_name = name_at(path, names, entry, SYMBOL_SOURCE_NAME),
                            .is_external = flags & FLAG_GLOBAL && !(flags & FLAG_ONLY_FOR_LLVM),
                            .is_undefined = flags & FLAG_UNDEFINED,
                            .is_weak = flags & FLAG_WEAK,
                            .is_common = flags & FLAG_COMMON,
                            .is_thread_local = flags & FLAG_THREAD_LOCAL,
                            .is_hidden = flags & FLAG_HIDDEN,
                        });
    }
    return symbols;
}
