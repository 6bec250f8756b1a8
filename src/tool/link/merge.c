#include "tool/link/merge.h"

#include "abi/compact.h"
#include "abi/ld64.h"
#include "abi/metadata.h"
#include "abi/note.h"
#include "tool/link/error.h"
#include "tool/link/prune.h"
#include "tool/link/records.h"
#include "tool/support/text.h"

#include <stdlib.h>
#include <string.h>

struct merger {
    const struct merge_request *request;
    struct program program;
    struct merge_result result;
    VECTOR(struct place) pending; // Records of the categories to fold into the current host.
    arguments made_nonlazy;       // Symbols of classes that took in a non-lazy category.
};

// The categories of one class, in link order.
struct family {
    struct linked_class *cls; // Null if it is in another image.
    struct linked_category *items;
    size_t count;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_among(const arguments *sorted, const char *name) {
    return sorted->count &&
           bsearch(&name, sorted->items, sorted->count, sizeof name, compare_names);
}

static struct place compact_class(struct place cls) {
    if (!bytes_at(cls, sizeof(struct compiled_class)))
        return (struct place){0};
    struct place data = advanced(cls, offsetof(struct compiled_class, data));
    struct place record = compact_class_ro(follow_pointer(data));
    if (record.object)
        point_at_record(data, record);
    return record;
}

// Every metaclass names the root's, which costs the loader a symbol relocation for each class.
// The runtime can copy it from the superclass for far less.
static void drop_root_metaclass(struct place meta) {
    const Elf64_Rela *isa = relocation_at(meta);
    if (isa && !symbol_of(meta.object, isa)->section &&
        relocation_at(advanced(meta, offsetof(struct compiled_class, superclass))))
        clear_pointer(meta);
}

static bool has_class_properties(struct object *object) {
    struct place start = {object, find_section(object, "objc_imageinfo"), 0};
    struct image_info info = {0};
    if (bytes_at(start, sizeof info))
        memcpy(&info, bytes_at(start, sizeof info), sizeof info);
    return info.flags & IMAGE_HAS_CATEGORY_CLASS_PROPERTIES;
}

static bool has_class_method(struct place category, const char *name) {
    struct place list =
        follow_pointer(advanced(category, offsetof(struct category, class_methods)));
    struct list_header header = {0};
    if (bytes_at(list, sizeof header))
        memcpy(&header, bytes_at(list, sizeof header), sizeof header);
    struct place entry = advanced(list, sizeof header);
    for (uint32_t i = 0; i < header.count && bytes_at(entry, sizeof(struct objc_method)); i++) {
        const uint8_t *text = bytes_at(follow_pointer(entry), strlen(name) + 1);
        if (text && memcmp(text, name, strlen(name) + 1) == 0)
            return true;
        entry.offset += sizeof(struct objc_method);
    }
    return false;
}

static void make_compact(struct merger *merger) {
    FOR_EACH_ITEM (cls, merger->program.classes) {
        cls->record = compact_class(cls->place);
        if (cls->record.object)
            cls->meta_record = compact_class(follow_pointer(cls->place));
        if (!cls->meta_record.object)
            continue;
        merger->result.compact_classes++;
        drop_root_metaclass(follow_pointer(cls->place));
    }
    FOR_EACH_ITEM (object, merger->request->objects)
        (*object)->has_long_categories = has_class_properties(*object);
    FOR_EACH_ITEM (category, merger->program.categories) {
        struct place place = category->place;
        category->has_initialize = has_class_method(place, "initialize");
        if (place.object->has_long_categories)
            category->record = compact_category(place, category->nonlazy_entry.object);
        if (!category->record.object)
            continue;
        size_t first_list = offsetof(struct category, instance_methods);
        for (size_t field = first_list; field < sizeof(struct category); field += sizeof(void *))
            clear_pointer(advanced(place, field));
        point_at_record(advanced(place, first_list), category->record);
    }
}

static void fold(struct merger *merger, struct linked_category *category) {
    category->is_folded = true;
    APPEND(merger->pending, category->record);
    // clang puts the structure's size after its last pointer, and pads that to a word.
    uint64_t size = sizeof(struct category);
    const uint8_t *tail = bytes_at(advanced(category->place, size), sizeof(uint64_t));
    if (tail && memcmp(tail, &(uint64_t){size + sizeof(uint64_t)}, sizeof(uint64_t)) == 0)
        size += sizeof(uint64_t);
    retire(category->place, size);
    clear_pointer(category->entry);
    if (category->nonlazy_entry.object)
        clear_pointer(category->nonlazy_entry);
}

static struct place write_pending(struct merger *merger, struct object *object) {
    uint32_t flags = merger->request->mode == MERGE_LD64 ? FOLDS_AS_LD64 : 0;
    struct place folds = write_folds(object, flags, merger->pending.items, merger->pending.count);
    merger->pending.count = 0;
    return folds;
}

static void give_pending_to_class(struct merger *merger, const struct linked_class *cls) {
    if (!merger->pending.count)
        return;
    merger->result.folded_into_classes += merger->pending.count;
    struct place folds = write_pending(merger, cls->record.object);
    set_offset_field(advanced(cls->record, offsetof(struct compact_ro, folds)), folds);
    set_offset_field(advanced(cls->meta_record, offsetof(struct compact_ro, folds)), folds);
}

static void give_pending_to_category(struct merger *merger, const struct linked_category *host) {
    if (!host || !merger->pending.count)
        return;
    merger->result.folded_into_categories += merger->pending.count;
    set_offset_field(advanced(host->record, offsetof(struct compact_category, folds)),
                     write_pending(merger, host->record.object));
}

static bool is_plain(const struct linked_category *category) {
    return category->record.object && !category->nonlazy_entry.object;
}

// The runtime attaches a class's categories in link order, each in front of the last. Folding
// only neighbours in that sequence keeps the order of every method, property and protocol, and
// leaving the non-lazy ones alone keeps every +load.
static void fold_safely(struct merger *merger, struct family family) {
    const struct linked_class *cls = family.cls;
    size_t next = 0;
    // A library that imports the class loads first, so its categories belong between the class
    // and these.
    if (cls && cls->meta_record.object &&
        !(cls->symbol && is_among(&merger->request->imported_classes, cls->symbol))) {
        // A root class gets an empty +initialize (R13), which a category's only hides.
        bool is_root =
            !relocation_at(advanced(cls->place, offsetof(struct compiled_class, superclass)));
        while (next < family.count && is_plain(&family.items[next]) &&
               !(is_root && family.items[next].has_initialize))
            fold(merger, &family.items[next++]);
        give_pending_to_class(merger, cls);
    }
    while (next < family.count) {
        const struct linked_category *host = &family.items[next++];
        while (is_plain(host) && next < family.count && is_plain(&family.items[next]))
            fold(merger, &family.items[next++]);
        give_pending_to_category(merger, host);
    }
}

static void fold_as_ld64(struct merger *merger, struct family family) {
    const struct linked_class *cls = family.cls;
    size_t nonlazy_entries = cls && cls->is_nonlazy;
    bool understood = !cls || (cls->meta_record.object && cls->symbol);
    FOR_EACH_ITEM (category, family) {
        nonlazy_entries += category->nonlazy_entry.object != NULL;
        understood &= category->record.object != NULL;
    }
    if (!understood) {
        fold_safely(merger, family);
        return;
    }
    const struct linked_category *host = NULL;
    FOR_EACH_ITEM (category, family) {
        enum ld64_fate fate = ld64_fate(cls, nonlazy_entries, !is_plain(category));
        if (fate == LD64_INTO_FIRST_PLAIN && !host)
            host = category;
        else if (fate != LD64_STAYS)
            fold(merger, category);
        if (cls && category->is_folded && !is_plain(category))
            APPEND(merger->made_nonlazy, cls->symbol);
    }
    if (host)
        give_pending_to_category(merger, host);
    else if (cls)
        give_pending_to_class(merger, cls);
}

static void fold_categories(struct merger *merger) {
    struct linked_category *all = merger->program.categories.items;
    for (size_t first = 0, end = 0; first < merger->program.categories.count; first = end) {
        while (end < merger->program.categories.count && have_same_class(&all[first], &all[end]))
            end++;
        struct family family = {class_at(&merger->program, all[first].class_place), &all[first],
                                end - first};
        if (merger->request->mode == MERGE_LD64)
            fold_as_ld64(merger, family);
        else
            fold_safely(merger, family);
    }
}

// The start object is linked first, so its entries lead the list.
static void list_new_nonlazy_classes(struct merger *merger) {
    struct object *start = merger->request->start;
    struct place list = {start, find_section(start, "objc_nlclslist"), 0};
    sort_strings(merger->made_nonlazy);
    FOR_EACH_ITEM (name, merger->made_nonlazy) {
        Elf64_Sym undefined = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
        section_at(list)->header.sh_addralign = sizeof(void *);
        list.offset = append_bytes(&section_at(list)->data, NULL, sizeof(void *));
        add_relocation(list, POINTER_RELOCATION, add_symbol(start, *name, undefined, 0), 0);
    }
}

// Moves up the entries of the category lists over those that were cleared.
static void close_gaps(struct object *object) {
    FOR_EACH_ITEM (section, object->sections) {
        if (!is_one_of(section->name, "objc_catlist objc_nlcatlist"))
            continue;
        section->data.count = 0;
        FOR_EACH_ITEM (relocation, section->relocations) {
            if (relocation->r_info)
                relocation->r_offset = append_bytes(&section->data, NULL, sizeof(void *));
        }
        section->sorted_count = 0;
    }
}

static void set_note_version(struct object *start, uint32_t version) {
    size_t owner_size = (sizeof IMAGE_NOTE_OWNER + 3) & ~3u;
    struct place note = {start, find_section(start, IMAGE_NOTE_SECTION),
                         sizeof(Elf64_Nhdr) + owner_size};
    if (!bytes_at(note, sizeof(struct image_note)))
        die("the start object has no note");
    memcpy(bytes_at(note, sizeof version), &version, sizeof version);
    start->changed = true;
}

struct merge_result merge_objects(const struct merge_request *request) {
    struct merger merger = {request, .program = scan_program(&request->objects)};
    merger.result.classes = merger.program.classes.count;
    merger.result.categories = merger.program.categories.count;
    merger.result.obstacle = merger.program.obstacle;
    if (merger.result.obstacle)
        return merger.result;

    make_compact(&merger);
    merger.result.obstacle = request->obstacle;
    if (!merger.result.obstacle) {
        sort_strings(request->imported_classes);
        fold_categories(&merger);
        list_new_nonlazy_classes(&merger);
    }
    bool is_compact = false;
    FOR_EACH_ITEM (object, request->objects) {
        if (!(*object)->changed)
            continue;
        close_gaps(*object);
        prune_retired(*object);
        is_compact = true;
    }
    if (is_compact)
        set_note_version(request->start, IMAGE_NOTE_VERSION_COMPACT);
    return merger.result;
}
