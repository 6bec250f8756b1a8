// The ELF note by which the runtime and the tool find an image's Objective-C sections.
// The start object puts one in every image. docs/formats.md describes each version.
#pragma once

#include <stdint.h>

#define IMAGE_NOTE_OWNER "Quince"
#define IMAGE_NOTE_TYPE 1
#define IMAGE_NOTE_VERSION 1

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

// The note's descriptor. Each offset counts from its own address, so the note needs no relocation.
struct image_note {
    uint32_t version;
    int32_t slot; // A zeroed, writable word that belongs to the runtime.
    struct {
        int32_t start, stop;
    } sections[SECTION_COUNT];
};

// The runtime's functions that the start object calls, first and last in the image's life.
__attribute__((visibility("default"))) void quince_loadImage(const struct image_note *note);
__attribute__((visibility("default"))) void quince_unloadImage(const struct image_note *note);
