// An executable, library or bundle that holds the start object.
//
// Its life: `discover` finds it, `map` makes its contents known, `load` runs its +load methods when
// the loader gives it its turn, and for a bundle `unload` undoes all that.
#pragma once

#include "abi/hit_path.h"
#include "abi/note.h"
#include "runtime/class/expansion.h"
#include "runtime/support/bump.h"

struct image {
    const struct image_note *note;
    uintptr_t start, size; // The addresses that it occupies, from its ELF header on.
    const void *link_map;  // What dlopen returns for it.
    struct category_link *category_links;
    size_t category_link_count;
    struct bump expansions;    // What its compact records have been expanded to.
    bool is_bundle;            // The loader may unload it.
    bool has_class_properties; // In its categories (R20).
    bool has_named_classes;    // They are in the name table.
    bool is_shuffled;          // See shuffle.h.
    char path[];
};

typedef VECTOR(struct image *) image_vector;

// The mapped images, each after those that it links to. Under the runtime lock.
HIDDEN extern image_vector images;
HIDDEN extern unsigned bundle_count;

#define FOR_EACH_IMAGE(variable)                           \
    for (struct image **each_ = images.items, *(variable); \
         each_ < images.items + images.count && ((variable) = *each_); each_++)

INLINE void *note_target(const int32_t *offset) {
    return (char *)offset + *offset;
}

// The note's slot holds null until the image is mapped, then the image, then IMAGE_IS_GONE.
#define IMAGE_IS_GONE ((struct image *)1)

INLINE struct image **note_slot(const struct image_note *note) {
    return note_target(&note->slot);
}

// Null for an image whose note is older than tables.
INLINE const struct image_table *image_table(const struct image *image) {
    if (image->note->version < IMAGE_NOTE_VERSION_TABLE)
        return NULL;
    return (const struct image_table *)image->note;
}

// Whether its hit path and its empty cache are made for this runtime's caches.
INLINE bool image_has_our_layout(const struct image *image) {
    return image_table(image) && image_table(image)->hit_layout == HIT_LAYOUT;
}

INLINE void *image_section(const struct image *image, enum image_section section) {
    return note_target(&image->note->sections[section].start);
}

// In words.
INLINE size_t image_count(const struct image *image, enum image_section section) {
    return (void **)note_target(&image->note->sections[section].stop) -
           (void **)image_section(image, section);
}

INLINE Class image_class(const struct image *image, enum image_section section, size_t index) {
    return ((Class *)image_section(image, section))[index];
}

// The categories in catlist, then those in catlist2 (R24).
INLINE size_t image_category_count(const struct image *image) {
    return image_count(image, SECTION_CATEGORIES) + image_count(image, SECTION_STUB_CATEGORIES);
}

INLINE struct category *image_category(const struct image *image, size_t index) {
    size_t plain = image_count(image, SECTION_CATEGORIES);
    struct category **list =
        image_section(image, index < plain ? SECTION_CATEGORIES : SECTION_STUB_CATEGORIES);
    return list[index < plain ? index : index - plain];
}

INLINE bool image_contains(const struct image *image, const void *address) {
    return (uintptr_t)address - image->start < image->size;
}

// Quince's own libraries stand for the system's.
bool image_is_system(const struct image *image);

void image_add(struct image *image);
void image_remove(struct image *image);

// Each may return null.
struct image *image_containing(const void *address);
struct image *image_of_class(Class cls);
