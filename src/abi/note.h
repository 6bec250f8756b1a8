// The ELF note by which the runtime and the tool find an image's Objective-C sections.
// The start object puts one in every image. docs/formats.md describes each version.
#pragma once

#include <stdint.h>

#define IMAGE_NOTE_OWNER "Quince"
#define IMAGE_NOTE_TYPE 1
#define IMAGE_NOTE_VERSION 1       // The note is a struct image_note, as it is in version 2.
#define IMAGE_NOTE_VERSION_TABLE 3 // The note is a struct image_locator.

// Notes are padded to this whatever their segment says: mold puts them in one with those that are
// padded to 8, which read the same either way.
#define IMAGE_NOTE_ALIGNMENT 4

// X(enumerator, section name, section flags), in the order that the note lists them.
#define IMAGE_SECTIONS(X)                               \
    X(SECTION_CLASSES, objc_classlist, "aw")            \
    X(SECTION_NONLAZY_CLASSES, objc_nlclslist, "aw")    \
    X(SECTION_CATEGORIES, objc_catlist, "aw")           \
    X(SECTION_STUB_CATEGORIES, objc_catlist2, "aw")     \
    X(SECTION_NONLAZY_CATEGORIES, objc_nlcatlist, "aw") \
    X(SECTION_SELECTOR_REFS, objc_selrefs, "aw")        \
    X(SECTION_CLASS_REFS, objc_classrefs, "aw")         \
    X(SECTION_SUPER_REFS, objc_superrefs, "aw")         \
    X(SECTION_PROTOCOLS, objc_protolist, "aw")          \
    X(SECTION_PROTOCOL_REFS, objc_protorefs, "aw")      \
    X(SECTION_STUBS, objc_stublist, "aw")               \
    X(SECTION_IMAGE_INFO, objc_imageinfo, "a")

#define IMAGE_SECTION_ENUMERATOR(enumerator, name, flags) enumerator,
enum image_section { IMAGE_SECTIONS(IMAGE_SECTION_ENUMERATOR) SECTION_COUNT };

// Each offset in these structures counts from its own address, so none needs a relocation.
struct image_note {
    uint32_t version;
    int32_t slot; // A zeroed, writable word that belongs to the runtime.
    struct {
        int32_t start, stop;
    } sections[SECTION_COUNT];
};

// patchelf moves notes, which spoils an offset but not the distance between two targets. So the
// table is found from the anchor, which is one of the entries of DT_INIT_ARRAY: the one that lies
// at that distance from a table with the mark, whose own anchor leads back to it.
struct image_locator {
    uint32_t version;
    int32_t table;
    int32_t anchor; // The start object's entry in the array of initializers.
};

// How far the table lies from the anchor.
static inline int64_t image_table_distance(struct image_locator locator) {
    return (int64_t)locator.table - locator.anchor - (int64_t)sizeof locator.table;
}

#define IMAGE_TABLE_MARK 0x33636e51 // "Qnc3"

// A function of the runtime's whose common case is linked into the image, under the same name.
struct image_function {
    int32_t name, code;
};

// In read-only data, which no tool can move.
struct image_table {
    struct image_note head;
    uint32_t mark;
    int32_t anchor;
    int32_t functions_start, functions_stop; // Of struct image_function.
    uint32_t hit_layout; // What those functions assume (abi/hit_path.h). Zero if there are none.
    int32_t hit_gate;
    int32_t prepared_start, prepared_stop; // What the link step has worked out for the runtime.
};

// The runtime's functions that the start object calls, first and last in the image's life.
__attribute__((visibility("default"))) void quince_loadImage(const struct image_note *note);
__attribute__((visibility("default"))) void quince_unloadImage(const struct image_note *note);
