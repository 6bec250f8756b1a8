#include "runtime/image/locate.h"

#include "runtime/image/image.h"

#include <limits.h>

__attribute__((noreturn)) static void fail_as_moved(const struct loaded *object) {
    char buffer[PATH_MAX];
    fatal("%s was changed after linking, by patchelf or the like, which moved its image note: link "
          "it again with this Quince",
          loaded_path(object, buffer));
}

__attribute__((noreturn)) static void fail_as_unreadable(const struct loaded *object,
                                                         uint32_t version) {
    char buffer[PATH_MAX];
    if (version > IMAGE_NOTE_VERSION_TABLE)
        fatal("%s has note version %u, and this runtime reads up to %d: install a newer Quince",
              loaded_path(object, buffer), version, IMAGE_NOTE_VERSION_TABLE);
    fatal("%s has a damaged image note: link it again", loaded_path(object, buffer));
}

// The descriptor of Quince's note in one segment, or null.
static const void *find_descriptor(const struct loaded *object, const ElfW(Phdr) * segment) {
    const char *notes = (const char *)(object->bias + segment->p_vaddr);
    if (!loaded_segment(object, notes, segment->p_memsz))
        return NULL;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *header = (const ElfW(Nhdr) *)(notes + at);
        size_t content = round_up(at + sizeof *header + header->n_namesz, IMAGE_NOTE_ALIGNMENT);
        at = round_up(content + header->n_descsz, IMAGE_NOTE_ALIGNMENT);
        if (header->n_type == IMAGE_NOTE_TYPE && header->n_namesz == sizeof IMAGE_NOTE_OWNER &&
            header->n_descsz >= sizeof(struct image_locator) && at <= segment->p_memsz &&
            !memcmp(header + 1, IMAGE_NOTE_OWNER, header->n_namesz))
            return notes + content;
    }
    return NULL;
}

// The table may be looked for amid any data, which a sanitizer would take for a stray read.
__attribute__((no_sanitize("address"))) static bool
is_table_of(const struct loaded *object, const struct image_table *table, const void *anchor) {
    return (uintptr_t)table % _Alignof(struct image_table) == 0 &&
           loaded_segment(object, table, sizeof *table) && table->mark == IMAGE_TABLE_MARK &&
           note_target(&table->anchor) == anchor;
}

static const struct image_note *find_table(const struct loaded *object,
                                           const struct image_locator *locator) {
    const ElfW(Dyn) *array = dynamic_find(object->dynamic, DT_INIT_ARRAY);
    const ElfW(Dyn) *size = dynamic_find(object->dynamic, DT_INIT_ARRAYSZ);
    for (size_t at = 0; array && size && at < size->d_un.d_val; at += sizeof(void *)) {
        const char *anchor = (const char *)(object->bias + array->d_un.d_ptr + at);
        const struct image_table *table = (const void *)(anchor + image_table_distance(*locator));
        if (is_table_of(object, table, anchor))
            return &table->head;
    }
    fail_as_unreadable(object, locator->version);
}

// For versions 1 and 2. A linker puts notes in read-only memory and the slot among the zeroes that
// follow the data. patchelf puts what it moves in a writable segment.
static bool has_moved(const struct loaded *object, const struct image_note *note) {
    const ElfW(Phdr) *home = loaded_segment(object, note, sizeof *note);
    if (!home || home->p_flags & PF_W)
        return true;
    uintptr_t slot = (uintptr_t)note_slot(note);
    const ElfW(Phdr) *data = loaded_segment(object, (const void *)slot, sizeof(void *));
    return !data || !(data->p_flags & PF_W) || slot % sizeof(void *) != 0;
}

const struct image_note *locate_note(const struct loaded *object) {
    const struct image_locator *locator = NULL;
    for (size_t i = 0; !locator && i < object->segment_count; i++)
        if (object->segments[i].p_type == PT_NOTE)
            locator = find_descriptor(object, &object->segments[i]);
    if (!locator)
        return NULL;
    if (locator->version == IMAGE_NOTE_VERSION_TABLE)
        return find_table(object, locator);
    if (locator->version < IMAGE_NOTE_VERSION || locator->version > IMAGE_NOTE_VERSION_TABLE)
        fail_as_unreadable(object, locator->version);
    const struct image_note *note = (const struct image_note *)locator;
    if (has_moved(object, note))
        fail_as_moved(object);
    return note;
}

const struct image_note *locate_without_note(const struct loaded *object,
                                             const struct image_note *given) {
    if (given->version != IMAGE_NOTE_VERSION_TABLE)
        fail_as_moved(object);
    return given;
}
