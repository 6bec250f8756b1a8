// Finds an image's lists of classes and categories: by the names of its sections, or in a linked
// ELF file as the runtime does, by its note. A list that is there but cannot be read is an error.
#include "abi/note.h"
#include "tool/model/metadata_reader.h"
#include "tool/object/elf/elf.h"
#include "tool/support/text.h"

static const struct {
    const char *name;
    enum image_section in_note;
} known_lists[LIST_KIND_COUNT] = {
    [LIST_CLASSES] = {"objc_classlist", SECTION_CLASSES},
    [LIST_NONLAZY_CLASSES] = {"objc_nlclslist", SECTION_NONLAZY_CLASSES},
    [LIST_CATEGORIES] = {"objc_catlist", SECTION_CATEGORIES},
    [LIST_STUB_CATEGORIES] = {"objc_catlist2", SECTION_STUB_CATEGORIES},
    [LIST_NONLAZY_CATEGORIES] = {"objc_nlcatlist", SECTION_NONLAZY_CATEGORIES},
    [LIST_PROTOCOLS] = {"objc_protolist", SECTION_PROTOCOLS},
    [LIST_IMAGE_INFO] = {"objc_imageinfo", SECTION_IMAGE_INFO},
    [LIST_SELECTOR_REFS] = {"objc_selrefs", SECTION_SELECTOR_REFS},
};

// LIST_KIND_COUNT if the section is no list.
static enum list_kind list_kind_of(const struct view_section *section) {
    enum list_kind kind = after(section->name, "objc_") ? 0 : LIST_KIND_COUNT;
    while (kind < LIST_KIND_COUNT && !same(section->name, known_lists[kind].name))
        kind++;
    return kind;
}

static void refuse_other_runtimes(const struct view *view, const struct view_section *section) {
    if (same(section->segment, "__OBJC") && same(section->name, "module_info"))
        view_fail(view, "built for the legacy runtime of 32-bit macOS, whose metadata is not read");
    if (same(section->name, "__objc_classes") || same(section->name, "__objc_cats"))
        view_fail(view, "compiled for GNUstep's runtime, not by quince cc");
}

static void add_list(struct metadata *metadata, enum list_kind kind,
                     const struct view_section *section) {
    struct view *view = metadata->view;
    if (section->size % view->pointer_size)
        view_fail(view, "malformed: the section %s ends in the middle of an entry", section->name);
    APPEND(metadata->lists[kind], (struct span){section->address, section->size});
    metadata->image->has_objc = true;
    if (view->format == FORMAT_MACHO && !section->size &&
        (kind == LIST_CATEGORIES || kind == LIST_NONLAZY_CATEGORIES))
        metadata->image->has_emptied_list = true;
}

static void find_name_pool(struct image *image) {
    const struct view_section *section = view_section_named(image->view, "objc_classname");
    image->pool_is_only_names = section != NULL;
    if (!section)
        section = view_section_named(image->view, "cstring");
    if (section && !section->is_zero_filled)
        image->name_pool = view_slice(image->view, section->offset, section->size, "a section");
}

static const char note_name[] = "the image note";

static _Noreturn void fail_for_note(const struct view *view) {
    view_fail(view, "malformed: its image note is damaged, or there are two");
}

// See struct image_locator.
static uint64_t locate_table(struct metadata *metadata, struct span note) {
    struct view *view = metadata->view;
    struct image_locator locator;
    if (note.size < sizeof locator)
        fail_for_note(view);
    memcpy(&locator, view_bytes(view, note.address, sizeof locator, note_name), sizeof locator);
    view_initializers initializers = view_list_initializers(view);
    FOR_EACH (entry, initializers) {
        uint64_t table = entry.slot + (uint64_t)image_table_distance(locator);
        if (entry.slot && view_probe(view, table).size >= sizeof(struct image_table) &&
            view_u32(view, table + offsetof(struct image_table, mark), note_name) ==
                IMAGE_TABLE_MARK &&
            view_relative(view, table + offsetof(struct image_table, anchor), note_name) ==
                entry.slot) {
            metadata->start_slot = entry.slot;
            return table;
        }
    }
    fail_for_note(view);
}

static void read_linked_functions(struct image *image, uint64_t table) {
    struct view *view = image->view;
    uint64_t entry =
        view_relative(view, table + offsetof(struct image_table, functions_start), note_name);
    uint64_t end =
        view_relative(view, table + offsetof(struct image_table, functions_stop), note_name);
    for (; entry < end; entry += sizeof(struct image_function)) {
        view_charge(view, sizeof(struct linked_function));
        APPEND(image->linked_functions,
               (struct linked_function){
                   view_string(view, view_relative(view, entry, note_name), note_name),
                   view_relative(view, entry + offsetof(struct image_function, code), note_name),
               });
    }
}

// The older notes hold offsets, which are wrong once a tool has moved them.
static void require_unmoved(struct view *view, struct span note) {
    if (note.size < sizeof(struct image_note))
        fail_for_note(view);
    uint64_t slot =
        view_relative(view, note.address + offsetof(struct image_note, slot), note_name);
    if (elf_is_mapped_writable(view, note.address) || !elf_is_mapped_writable(view, slot))
        view_fail(view, "was changed after linking, by patchelf or the like, which moved its image "
                        "note: link it again with this Quince");
}

static void read_note(struct metadata *metadata, struct span note) {
    struct view *view = metadata->view;
    const char *what = note_name;
    uint32_t version = view_u32(view, note.address, what);
    if (version > IMAGE_NOTE_VERSION_TABLE)
        view_fail(view, "linked by a newer Quince (image note version %u); update quince", version);
    if (version < IMAGE_NOTE_VERSION || metadata->image->has_objc)
        fail_for_note(view);
    uint64_t head = note.address;
    if (version == IMAGE_NOTE_VERSION_TABLE) {
        head = locate_table(metadata, note);
        read_linked_functions(metadata->image, head);
    } else {
        require_unmoved(view, note);
    }
    metadata->image->has_objc = true;
    metadata->may_be_compact = version > IMAGE_NOTE_VERSION;
    for (enum list_kind kind = 0; kind < LIST_KIND_COUNT; kind++) {
        uint64_t pair = head + offsetof(struct image_note, sections[known_lists[kind].in_note]);
        uint64_t start = view_relative(view, pair, what);
        APPEND(metadata->lists[kind],
               (struct span){start, view_relative(view, pair + sizeof(int32_t), what) - start});
    }
}

static _Noreturn void fail_for_no_note(const struct view *view) {
    view_fail(view, "has Objective-C sections but no image note, so it was not linked by quince cc "
                    "and cannot be read");
}

// The runtime would not see such a section either, so no answer about it would be true.
static void require_note_to_cover(const struct metadata *metadata, enum list_kind kind,
                                  const struct view_section *section) {
    if (!section->size || kind > LIST_NONLAZY_CATEGORIES)
        return;
    if (!metadata->image->has_objc)
        fail_for_no_note(metadata->view);
    struct span list = metadata->lists[kind].items[0];
    if (section->address < list.address || section->size > list.size ||
        section->address - list.address > list.size - section->size)
        view_fail(metadata->view,
                  "its image note leaves out the section %s; link it again with quince cc",
                  section->name);
}

// Metadata that no section's name gives away. With GCC's runtime, ObjFW's and GNUstep's first, each
// object calls a function to register it. With ours, each class points at the empty cache.
static void refuse_hidden_metadata(struct view *view) {
    if (view_imports_symbol(view, "__objc_exec_class"))
        view_fail(view, "compiled for GCC's, GNUstep's or ObjFW's runtime, not by quince cc");
    if (view->kind != IMAGE_OBJECT && view_imports_symbol(view, "_objc_empty_cache"))
        fail_for_no_note(view);
}

void find_lists(struct metadata *metadata) {
    struct view *view = metadata->view;
    FOR_EACH (note, view->notes)
        if (note.type == IMAGE_NOTE_TYPE && same(note.owner, IMAGE_NOTE_OWNER))
            read_note(metadata, note.body);
    bool goes_by_note = view->format == FORMAT_ELF && view->kind != IMAGE_OBJECT;
    FOR_EACH_ITEM (section, view->sections) {
        refuse_other_runtimes(view, section);
        enum list_kind kind = list_kind_of(section);
        if (kind == LIST_KIND_COUNT || !section->is_loaded)
            continue;
        if (goes_by_note)
            require_note_to_cover(metadata, kind, section);
        else
            add_list(metadata, kind, section);
    }
    if (view->format == FORMAT_MACHO)
        find_name_pool(metadata->image);
    else if (!metadata->image->has_objc)
        refuse_hidden_metadata(view);
}
