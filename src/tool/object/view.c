#include "tool/object/view.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FIXUP_GRAIN = 4, BUDGET_PER_BYTE = 64, BUDGET_BASE = 1 << 20 };

void view_begin(struct view *view, struct image *image, struct bytes file, unsigned pointer_size) {
    *view = (struct view){.image = image, .file = file, .pointer_size = pointer_size};
    view->budget = BUDGET_BASE + BUDGET_PER_BYTE * (uint64_t)file.size;
}

void view_end(struct view *view) {
    if (view->fixup_memory)
        arena_release(view->fixup_memory);
    view->fixup_at = NULL;
}

void view_fail(const struct view *view, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *cause = format_list(pattern, arguments);
    va_end(arguments);
    fail("%s: %s", view->image->path, cause);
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

static const char *checked_string(struct view *view, const uint8_t *text, uint64_t room,
                                  const char *what) {
    const uint8_t *end = memchr(text, 0, room <= MAX_NAME_LENGTH ? room : MAX_NAME_LENGTH + 1);
    if (!end)
        view_fail(view, "malformed: %s has no end, or is longer than %d bytes", what,
                  MAX_NAME_LENGTH);
    view_charge(view, end - text);
    return (const char *)text;
}

const char *view_table_string(struct view *view, struct bytes table, uint64_t offset) {
    if (offset >= table.size)
        view_fail(view, "malformed: a name lies outside its string table");
    return checked_string(view, table.data + offset, table.size - offset, "a name");
}

void view_add_region(struct view *view, struct region region, const char *what) {
    if (!region.size)
        return;
    view_slice(view, region.offset, region.size, what);
    APPEND(view->regions, region);
}

static int compare_regions(const void *a, const void *b) {
    uint64_t first = ((const struct region *)a)->address;
    uint64_t second = ((const struct region *)b)->address;
    return (first > second) - (first < second);
}

void view_map(struct view *view) {
    if (view->regions.count)
        qsort(view->regions.items, view->regions.count, sizeof(struct region), compare_regions);
}

bool view_add_section(struct view *view, const char *name, struct span span) {
    static const char *const names[LIST_KIND_COUNT] = {
        [LIST_CLASSES] = "objc_classlist",
        [LIST_NONLAZY_CLASSES] = "objc_nlclslist",
        [LIST_CATEGORIES] = "objc_catlist",
        [LIST_STUB_CATEGORIES] = "objc_catlist2",
        [LIST_NONLAZY_CATEGORIES] = "objc_nlcatlist",
        [LIST_PROTOCOLS] = "objc_protolist",
        [LIST_IMAGE_INFO] = "objc_imageinfo",
    };
    for (enum list_kind kind = 0; kind < LIST_KIND_COUNT; kind++) {
        if (!same(name, names[kind]))
            continue;
        if (span.size % view->pointer_size)
            view_fail(view, "malformed: the section %s ends in the middle of an entry", name);
        APPEND(view->lists[kind], span);
        return true;
    }
    return false;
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
        view->fixup_at = calloc(view->file.size / FIXUP_GRAIN, sizeof *view->fixup_at);
        if (!view->fixup_at)
            fail("out of memory");
        view->fixup_memory = arena_adopt(view->fixup_at, free);
    }
    view->fixup_at[offset / FIXUP_GRAIN] = target + 1;
}

static bool holds(const struct region *region, uint64_t address, uint64_t size) {
    uint64_t into = address - region->address;
    return address >= region->address && into < region->size && size <= region->size - into;
}

const uint8_t *view_bytes(struct view *view, uint64_t address, uint64_t size, const char *what) {
    const struct region *region = view->last_region;
    if (!region || !holds(region, address, size)) {
        size_t low = 0, high = view->regions.count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (view->regions.items[middle].address <= address)
                low = middle + 1;
            else
                high = middle;
        }
        if (!low || !holds(&view->regions.items[low - 1], address, size))
            view_fail(view, "malformed: %s at 0x%" PRIx64 " is out of range", what, address);
        region = view->last_region = &view->regions.items[low - 1];
    }
    return view->file.data + region->offset + (address - region->address);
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

static const struct pointer *fixup_of(const struct view *view, const uint8_t *data) {
    size_t offset = data - view->file.data;
    if (!view->fixup_at || offset % FIXUP_GRAIN || !view->fixup_at[offset / FIXUP_GRAIN])
        return NULL;
    return &view->targets.items[view->fixup_at[offset / FIXUP_GRAIN] - 1];
}

struct pointer view_pointer(struct view *view, uint64_t address, const char *what) {
    const uint8_t *data = view_bytes(view, address, view->pointer_size, what);
    const struct pointer *fixup = fixup_of(view, data);
    if (fixup)
        return *fixup;
    uint64_t word = word_at(view, data);
    if (word && view->decode)
        return view->decode(view, view->last_region, word);
    return (struct pointer){.address = word};
}

static uint64_t local_address(const struct view *view, struct pointer pointer, const char *what) {
    if (pointer.symbol)
        view_fail(view, "malformed: %s is the undefined symbol %s", what, pointer.symbol);
    return pointer.address;
}

uint64_t view_local(struct view *view, uint64_t address, const char *what) {
    return local_address(view, view_pointer(view, address, what), what);
}

uint64_t view_relative(struct view *view, uint64_t address, const char *what) {
    const uint8_t *data = view_bytes(view, address, 4, what);
    const struct pointer *fixup = fixup_of(view, data);
    return fixup ? fixup->address : address + (uint64_t)(int32_t)little_endian(data, 4);
}

const char *view_string(struct view *view, uint64_t address, const char *what) {
    const uint8_t *text = view_bytes(view, address, 1, what);
    const struct region *region = view->last_region;
    return checked_string(view, text, region->size - (address - region->address), what);
}
