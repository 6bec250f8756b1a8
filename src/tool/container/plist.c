// libplist does the parsing. It recurses once for each level, and copies what a binary list shares
// each time that it is used, so the size of the result is checked first.
#include "tool/container/plist.h"

#include "tool/object/view_reader.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

// Limits. docs/inputs.md states them.
enum { MAX_SIZE = 4 << 20, MAX_CONTAINERS = 10000 };

enum { TRAILER_SIZE = 32, LONG_LENGTH = 0xf };
enum { KIND_DATA = 0x4, KIND_UTF16 = 0x6, KIND_ARRAY = 0xa, KIND_DICTIONARY = 0xd };

struct census {
    struct view view;
    uint64_t offset_size, reference_size, offsets; // From a binary list's trailer.
    size_t containers;
};

static uint64_t number_at(const struct census *census, uint64_t offset, uint64_t size) {
    if (size < 1 || size > 8)
        view_fail(&census->view, "a malformed property list");
    return big_endian(view_slice(&census->view, offset, size, "the property list").data, size);
}

static void count_container(struct census *census) {
    if (++census->containers > MAX_CONTAINERS)
        view_fail(&census->view, "has more than %d arrays and dictionaries", MAX_CONTAINERS);
}

static void count_binary(struct census *census, uint64_t object) {
    uint64_t at =
        number_at(census, census->offsets + object * census->offset_size, census->offset_size);
    uint64_t marker = number_at(census, at++, 1), kind = marker >> 4, length = marker & 0xf;
    bool is_container = kind >= KIND_ARRAY && kind <= KIND_DICTIONARY;
    if (!is_container && (kind < KIND_DATA || kind > KIND_UTF16)) {
        length = 0;
    } else if (length == LONG_LENGTH) {
        uint64_t size = 1u << (number_at(census, at++, 1) & 0xf);
        length = number_at(census, at, size);
        at += size;
    }
    view_charge(&census->view, length);
    view_charge(&census->view, 64); // About what libplist spends on a node.
    if (!is_container)
        return;
    count_container(census);
    for (uint64_t left = kind == KIND_DICTIONARY ? 2 * length : length; left--;) {
        count_binary(census, number_at(census, at, census->reference_size));
        at += census->reference_size;
    }
}

static bool is_binary_list(struct bytes file) {
    return file.size > TRAILER_SIZE && memcmp(file.data, "bplist00", 8) == 0;
}

static void check_parsed_size(const char *path, struct bytes file) {
    struct census census = {0};
    view_begin(&census.view, path, file);
    if (is_binary_list(file)) {
        uint64_t trailer = file.size - TRAILER_SIZE;
        census.offset_size = number_at(&census, trailer + 6, 1);
        census.reference_size = number_at(&census, trailer + 7, 1);
        census.offsets = number_at(&census, trailer + 24, 8);
        count_binary(&census, number_at(&census, trailer + 16, 8));
        return;
    }
    for (size_t at = 0; at + 5 <= file.size; at++)
        if (!memcmp(file.data + at, "<dict", 5) || !memcmp(file.data + at, "<arra", 5))
            count_container(&census);
}

plist_t parse_plist(const char *path, struct bytes file) {
    if (file.size > MAX_SIZE)
        fail("%s: larger than %d MiB", path, MAX_SIZE >> 20);
    if (file.size && !(file.data = (const uint8_t *)decode_text(file.data, &file.size)))
        fail("%s: not valid UTF-16", path);
    check_parsed_size(path, file);
    plist_t plist = NULL;
    // Left to guess, libplist 2.3 and later would take JSON, which was not counted above.
    if (is_binary_list(file))
        plist_from_bin((const char *)file.data, file.size, &plist);
    else
        plist_from_xml((const char *)file.data, file.size, &plist);
    arena_adopt(plist, plist_free);
    if (plist_get_node_type(plist) != PLIST_DICT)
        fail("%s: not an XML or binary property list", path);
    return plist;
}
