#include "tool/object/elf/elf.h"
#include "tool/object/macho/macho.h"
#include "tool/object/view_reader.h"
#include "tool/support/by_address.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FIXUP_GRAIN = 4, BUDGET_PER_BYTE = 64, BUDGET_BASE = 1 << 20 };

void view_begin(struct view *view, const char *path, struct bytes file) {
    *view = (struct view){.path = path, .name = path_name(path), .file = file};
    view_renew_budget(view);
}

struct view *view_open(const char *path, struct bytes file) {
    return is_elf(file) ? open_elf(path, file) : open_macho(path, file);
}

void view_renew_budget(struct view *view) {
    view->budget = BUDGET_BASE + BUDGET_PER_BYTE * (uint64_t)view->file.size;
}

void view_rest(struct view *view) {
    if (view->fixup_memory)
        arena_release(view->fixup_memory);
    view->fixup_at = NULL;
    view->fixup_bits = NULL;
    view->targets.count = 0;
    view->has_fixups = false;
}

void view_fail(const struct view *view, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *cause = format_list(pattern, arguments);
    va_end(arguments);
    fail("%s: %s", view->path, cause);
}

void view_charge(struct view *view, uint64_t bytes) {
    if (bytes > view->budget)
        view_fail(view, "malformed: its metadata repeats itself far beyond the size of the file");
    view->budget -= bytes;
}

struct bytes view_slice(const struct view *view, uint64_t offset, uint64_t size, const char *what) {
    if (offset > view->file.size || size > view->file.size - offset)
        view_fail(view, "truncated or malformed: the file ends before the end of %s", what);
    return (struct bytes){view->file.data + offset, size};
}

// Null if the string does not end in time.
static const uint8_t *end_of_string(struct bytes room) {
    return memchr(room.data, 0, room.size <= MAX_NAME_LENGTH ? room.size : MAX_NAME_LENGTH + 1);
}

static const char *checked_string(struct view *view, struct bytes room, const char *what) {
    const uint8_t *end = end_of_string(room);
    if (!end)
        view_fail(view, "malformed: %s has no end, or is longer than %d bytes", what,
                  MAX_NAME_LENGTH);
    view_charge(view, end - room.data);
    return (const char *)room.data;
}

const char *view_table_string(struct view *view, struct bytes table, uint64_t offset) {
    if (offset >= table.size)
        view_fail(view, "malformed: a name lies outside its string table");
    return checked_string(view, (struct bytes){table.data + offset, table.size - offset}, "a name");
}

void view_add_region(struct view *view, struct region region, const char *what) {
    if (!region.size)
        return;
    view_slice(view, region.offset, region.size, what);
    APPEND(view->regions, region);
}

void view_map(struct view *view) {
    SORT_BY_ADDRESS(view->regions);
}

uint32_t view_add_target(struct view *view, struct pointer target) {
    view_charge(view, sizeof target);
    APPEND(view->targets, target);
    return view->targets.count - 1;
}

void view_add_fixup(struct view *view, uint64_t offset, uint32_t target) {
    view_slice(view, offset, FIXUP_GRAIN, "the data that a relocation applies to");
    view_charge(view, BUDGET_PER_BYTE);
    if (offset % FIXUP_GRAIN) // Metadata is aligned, so this is something else.
        return;
    if (!view->fixup_at) { // The pages that no fixup touches are never paid for.
        size_t places = view->file.size / FIXUP_GRAIN;
        view->fixup_at = calloc(1, places * sizeof *view->fixup_at + places / 8 + 1);
        if (!view->fixup_at)
            fail("out of memory");
        view->fixup_bits = (uint8_t *)(view->fixup_at + places);
        view->fixup_memory = arena_adopt(view->fixup_at, free);
    }
    size_t place = offset / FIXUP_GRAIN;
    view->fixup_at[place] = target;
    view->fixup_bits[place / 8] |= 1 << place % 8;
}

static inline bool holds(const struct region *region, uint64_t address) {
    return region && address - region->address < region->size;
}

static const struct region *search_regions(struct view *view, uint64_t address) {
    size_t below = COUNT_UP_TO(view->regions, address);
    if (!below || !holds(&view->regions.items[below - 1], address))
        return NULL;
    view->recent_regions[1] = view->recent_regions[0];
    return view->recent_regions[0] = &view->regions.items[below - 1];
}

static inline const struct region *region_at(struct view *view, uint64_t address) {
    if (holds(view->recent_regions[0], address))
        return view->recent_regions[0];
    if (holds(view->recent_regions[1], address))
        return view->recent_regions[1];
    return search_regions(view, address);
}

static inline struct bytes rest_of_region(struct view *view, uint64_t address) {
    const struct region *region = region_at(view, address);
    if (!region)
        return (struct bytes){0};
    uint64_t into = address - region->address;
    return (struct bytes){view->file.data + region->offset + into, region->size - into};
}

struct bytes view_probe(struct view *view, uint64_t address) {
    return rest_of_region(view, address);
}

static inline struct bytes at_least(struct view *view, uint64_t address, uint64_t size,
                                    const char *what) {
    struct bytes rest = rest_of_region(view, address);
    if (!rest.data || rest.size < size)
        view_fail(view, "malformed: %s at 0x%" PRIx64 " is out of range", what, address);
    return rest;
}

const uint8_t *view_bytes(struct view *view, uint64_t address, uint64_t size, const char *what) {
    return at_least(view, address, size, what).data;
}

uint32_t view_u32(struct view *view, uint64_t address, const char *what) {
    return little_endian(view_bytes(view, address, 4, what), 4);
}

static uint64_t word_at(const struct view *view, const uint8_t *data) {
    return view->pointer_size == 8 ? little_endian(data, 8) : little_endian(data, 4);
}

uint64_t view_word(struct view *view, uint64_t address, const char *what) {
    return word_at(view, view_bytes(view, address, view->pointer_size, what));
}

__attribute__((noinline)) static void read_fixups(struct view *view) {
    uint64_t budget = view->budget;
    view_renew_budget(view);
    view->reader->read_fixups(view);
    view->has_fixups = true;
    view->budget = budget;
}

static inline const struct pointer *fixup_of(struct view *view, const uint8_t *data) {
    if (!view->has_fixups)
        read_fixups(view);
    size_t offset = data - view->file.data, place = offset / FIXUP_GRAIN;
    if (!view->fixup_bits || !(view->fixup_bits[place / 8] & 1 << place % 8) ||
        offset % FIXUP_GRAIN)
        return NULL;
    return &view->targets.items[view->fixup_at[place]];
}

// `data` holds the word at `address`. Returns what is wrong, or null.
static inline const char *decode(struct view *view, uint64_t address, const uint8_t *data,
                                 struct pointer *pointer) {
    const struct pointer *fixup = fixup_of(view, data);
    uint64_t word = word_at(view, data);
    *pointer = fixup ? *fixup : (struct pointer){.address = word};
    if (fixup || !word || !view->has_encoded_pointers)
        return NULL;
    return view->reader->decode(view, region_at(view, address), word, pointer);
}

struct pointer view_pointer(struct view *view, uint64_t address, const char *what) {
    const uint8_t *data = at_least(view, address, view->pointer_size, what).data;
    struct pointer pointer;
    const char *fault = decode(view, address, data, &pointer);
    if (fault)
        view_fail(view, "%s", fault);
    return pointer;
}

struct pointer view_probe_pointer(struct view *view, uint64_t address) {
    struct bytes rest = view_probe(view, address);
    struct pointer pointer;
    if (!rest.data || rest.size < view->pointer_size || decode(view, address, rest.data, &pointer))
        return (struct pointer){0};
    return pointer;
}

uint64_t view_local(struct view *view, uint64_t address, const char *what) {
    const uint8_t *data = at_least(view, address, view->pointer_size, what).data;
    if (!fixup_of(view, data) && !view->has_encoded_pointers)
        return word_at(view, data);
    struct pointer pointer = view_pointer(view, address, what);
    if (pointer.symbol)
        view_fail(view, "malformed: %s is the undefined symbol %s", what, pointer.symbol);
    return pointer.address;
}

uint64_t view_relative(struct view *view, uint64_t address, const char *what) {
    const uint8_t *data = view_bytes(view, address, 4, what);
    const struct pointer *fixup = view->kind == IMAGE_OBJECT ? fixup_of(view, data) : NULL;
    return fixup ? fixup->address : address + (uint64_t)(int32_t)little_endian(data, 4);
}

const char *view_string(struct view *view, uint64_t address, const char *what) {
    return checked_string(view, at_least(view, address, 1, what), what);
}

const char *view_probe_string(struct view *view, uint64_t address) {
    struct bytes rest = view_probe(view, address);
    return rest.data && end_of_string(rest) ? (const char *)rest.data : NULL;
}
