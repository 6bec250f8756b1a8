// A file seen as the memory that it would be loaded into. Every read is checked, and every fault
// leaves through view_fail(), so the code on top reads like a description of the format.
#pragma once

#include "tool/model/image.h"

// Limits. docs/commands.md states them.
enum { MAX_NAME_LENGTH = 65535, MAX_NESTING = 4096 };

// A pointer as the loader would leave it. All zeroes is null.
struct pointer {
    uint64_t address;
    const char *symbol; // Without Mach-O's underscore. Set if the target is in another image.
    const char *library;
    bool is_weak;
};

struct region {
    uint64_t address, size, offset;
    unsigned pointer_format; // For `decode`.
};

struct span {
    uint64_t address, size;
};

enum list_kind {
    LIST_CLASSES,
    LIST_NONLAZY_CLASSES,
    LIST_CATEGORIES,
    LIST_STUB_CATEGORIES,
    LIST_NONLAZY_CATEGORIES,
    LIST_PROTOCOLS,
    LIST_IMAGE_INFO,
    LIST_KIND_COUNT
};

struct view {
    struct image *image; // What is being filled in.
    struct bytes file;
    unsigned pointer_size;
    VECTOR(struct region) regions; // Sorted by view_map().
    VECTOR(struct span) lists[LIST_KIND_COUNT];

    // Gives the meaning of a stored word that has no fixup. Without it, the word is an address.
    struct pointer (*decode)(struct view *view, const struct region *region, uint64_t word);
    size_t symbol_count;
    uint64_t (*symbol_address)(struct view *view, size_t index); // 0 if it defines none.
    const char *(*symbol_name)(struct view *view, size_t index); // Without Mach-O's underscore.

    const struct region *last_region;
    uint32_t *fixup_at; // For each four bytes of the file: 0, or 1 + an index into `targets`.
    struct resource *fixup_memory;
    VECTOR(struct pointer) targets;
    uint64_t budget;
};

void view_begin(struct view *view, struct image *image, struct bytes file, unsigned pointer_size);
void view_end(struct view *view);

_Noreturn void view_fail(const struct view *view, const char *pattern, ...)
    __attribute__((format(printf, 2, 3)));

// Counts work against a budget that is proportional to the file's size. Only a file whose
// structures overlap or repeat without end can use it up.
void view_charge(struct view *view, uint64_t bytes);

// By file offset. `what` names the thing, for the message if it is not all there.
struct bytes view_slice(const struct view *view, uint64_t offset, uint64_t size, const char *what);
const char *view_table_string(struct view *view, struct bytes table, uint64_t offset);

void view_add_region(struct view *view, struct region region, const char *what);
void view_map(struct view *view); // Call once the regions are all added.

// Recognizes a section by its name, without Mach-O's underscores. Returns whether it is a list.
bool view_add_section(struct view *view, const char *name, struct span span);

// Says that the word at a file offset points at a target. A 32-bit relative field takes the address
// that it leads to. Targets are numbered from 0, as they are added.
uint32_t view_add_target(struct view *view, struct pointer target);
void view_add_fixup(struct view *view, uint64_t offset, uint32_t target);

// By address.
const uint8_t *view_bytes(struct view *view, uint64_t address, uint64_t size, const char *what);
uint32_t view_u32(struct view *view, uint64_t address, const char *what);
uint64_t view_word(struct view *view, uint64_t address, const char *what); // Not decoded.
struct pointer view_pointer(struct view *view, uint64_t address, const char *what);
uint64_t view_local(struct view *view, uint64_t address, const char *what); // 0 for null.
uint64_t view_relative(struct view *view, uint64_t address, const char *what);
const char *view_string(struct view *view, uint64_t address, const char *what);

// `size` is from 1 to 8.
static inline uint64_t little_endian(const uint8_t *data, unsigned size) {
    uint64_t value = 0;
    __builtin_memcpy(&value, data, size);
    return value;
}
static inline uint64_t big_endian(const uint8_t *data, unsigned size) {
    return __builtin_bswap64(little_endian(data, size)) >> (64 - 8 * size);
}
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the readers need a little-endian host");
