// The C and C++ functions that an image has run at launch, without those that every ELF image gets
// from the compiler and from Quince's start object.
#include "tool/model/metadata_reader.h"

#include "tool/support/text.h"

// How far back the function's first instruction jumps. 0 if it is no such jump.
static uint64_t backward_jump(struct view *view, uint64_t address) {
    enum { X86_LANDING_PAD = 0x1e0ff3, X86_JUMP = 0xe9, X86_SHORT_JUMP = 0xeb, ARM64_JUMP = 5 };
    enum { ARM64_LANDING_PAD = 0x03245f, LONGEST = 4 + 5 };
    struct bytes code = view_probe(view, address);
    if (code.size < LONGEST)
        return 0;
    bool is_x86 = view->processor == PROCESSOR_X86_64;
    if (little_endian(code.data, 3) == (is_x86 ? X86_LANDING_PAD : ARM64_LANDING_PAD))
        code.data += 4;
    int64_t offset = 0;
    uint64_t word = little_endian(code.data, 4);
    if (is_x86 && *code.data == X86_JUMP)
        offset = (int32_t)little_endian(code.data + 1, 4);
    else if (is_x86 && *code.data == X86_SHORT_JUMP)
        offset = (int64_t)code.data[1] - 2 * (code.data[1] & 0x80);
    else if (!is_x86 && bits(word, 26, 6) == ARM64_JUMP)
        offset = 4 * ((int64_t)bits(word, 0, 25) - (int64_t)(bits(word, 25, 1) << 25));
    return offset < 0 ? -offset : 0;
}

// GCC's start files give frame_dummy. Stripped, it is known by being one jump back over the two
// small functions that come before it.
static bool is_frame_dummy(struct view *view, const struct initializer *initializer) {
    enum { NEAREST = 0x60, FARTHEST = 0xc0 };
    if (initializer->symbol)
        return is_one_of(initializer->symbol, "frame_dummy __do_init");
    uint64_t distance = backward_jump(view, initializer->address);
    return distance >= NEAREST && distance <= FARTHEST;
}

static bool is_start_files_routine(struct view *view, const struct initializer *initializer) {
    const struct view_section *section = view_section_at(view, initializer->address);
    if (section && *section->name)
        return same(section->name, ".init");
    return !initializer->symbol || same(initializer->symbol, "_init");
}

static initializer_vector without_the_toolchains(const struct metadata *metadata,
                                                 view_initializers entries,
                                                 initializer_vector all) {
    struct view *view = metadata->view;
    initializer_vector kept = {0};
    bool has_met_start = !metadata->image->has_objc, has_met_dummy = false;
    FOR_EACH (entry, entries) {
        const struct initializer *initializer = &all.items[entry_at];
        if (entry.is_routine && is_start_files_routine(view, initializer))
            continue;
        if (!entry.is_routine && !entry.is_preinit) {
            // The older notes do not say which is the start object's, but it is always the first.
            if (!has_met_start && (!metadata->start_slot || entry.slot == metadata->start_slot)) {
                has_met_start = true;
                continue;
            }
            if (!has_met_dummy && is_frame_dummy(view, initializer)) {
                has_met_dummy = true;
                continue;
            }
        }
        APPEND(kept, *initializer);
    }
    return kept;
}

// One pass over the addresses of the symbols, which costs much less than an index of them all.
static void name_initializers(struct view *view, initializer_vector initializers) {
    struct table names = {0};
    FOR_EACH (initializer, initializers)
        if (initializer.address)
            *table_place_number(&names, initializer.address) = "";
    size_t count = names.count ? view_symbol_count(view) : 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t address = view_symbol_address(view, index);
        const char *name = table_get_number(&names, address);
        if (name && !*name)
            *table_place_number(&names, address) = (void *)view_symbol(view, index).name;
    }
    FOR_EACH_ITEM (initializer, initializers) {
        const char *name = table_get_number(&names, initializer->address);
        if (name && *name)
            initializer->symbol = name;
    }
}

void read_initializers(const struct metadata *metadata) {
    struct view *view = metadata->view;
    struct image *image = metadata->image;
    view_initializers entries = view_list_initializers(view);
    FOR_EACH (entry, entries)
        APPEND(image->initializers, (struct initializer){.address = entry.function.address,
                                                         .symbol = entry.function.symbol,
                                                         .file = image,
                                                         .priority = entry.priority,
                                                         .is_preinit = entry.is_preinit});
    name_initializers(view, image->initializers);
    if (view->format == FORMAT_ELF && view->kind != IMAGE_OBJECT)
        image->initializers = without_the_toolchains(metadata, entries, image->initializers);
}
