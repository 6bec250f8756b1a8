#include "runtime/class/name_index.h"

#include "abi/prepared.h"
#include "runtime/class/registry.h"
#include "runtime/image/image.h"

enum { FEW_INDEXES = 8 };

struct indexed_list {
    const struct name_index *index;
    const Class *classes;
};

static VECTOR(struct indexed_list) lists;

static bool has_key(const struct name_index *index, uint32_t key) {
    for (uint32_t at = key & index->mask; index->slots[at].number; at = (at + 1) & index->mask)
        if (index->slots[at].hash == key)
            return true;
    return false;
}

static bool share_a_key(const struct name_index *smaller, const struct name_index *larger) {
    if (smaller->mask > larger->mask)
        return share_a_key(larger, smaller);
    for (uint32_t at = 0; at <= smaller->mask; at++)
        if (smaller->slots[at].number && has_key(larger, smaller->slots[at].hash))
            return true;
    return false;
}

static bool may_repeat_a_name(const struct name_index *index, const struct table *named) {
    FOR_EACH_ENTRY (entry, named)
        if (has_key(index, name_index_key((uintptr_t)entry->key)))
            return true;
    for (uint32_t i = 0; i < lists.count; i++)
        if (share_a_key(index, lists.items[i].index))
            return true;
    return false;
}

// Every search asks each index, so beyond a few only one of a new order of size is worth having.
static bool is_worth_having(const struct name_index *index) {
    for (uint32_t i = 0; lists.count >= FEW_INDEXES && i < lists.count; i++)
        if (lists.items[i].index->mask >= index->mask)
            return false;
    return true;
}

bool name_index_adopt(const struct image *image, const struct table *named) {
    ASSERT_RUNTIME_LOCKED();
    const struct image_table *table = image_table(image);
    if (!table || image->is_bundle) // A name must be able to leave with its bundle.
        return false;
    const struct name_index *index = note_target(&table->prepared_start);
    size_t size = (char *)note_target(&table->prepared_stop) - (const char *)index;
    // The count differs if the linker took in objects that the link step did not see.
    if (size < sizeof *index || index->version != NAME_INDEX_VERSION ||
        size < name_index_size(index) || index->class_count != image_count(image, SECTION_CLASSES))
        return false;
    if (!is_worth_having(index) || may_repeat_a_name(index, named))
        return false;
    VECTOR_PUSH(lists, (struct indexed_list){index, image_section(image, SECTION_CLASSES)});
    return true;
}

// For when the linker has listed the classes in another order, as --shuffle-sections makes it do.
NOINLINE static void rebuild(struct indexed_list *list) {
    struct name_index header = name_index_header(list->index->class_count);
    struct name_index *index = allocate_table(name_index_size(&header));
    *index = header;
    for (uint32_t i = 0; i < index->class_count; i++)
        name_index_add(index, class_name(list->classes[i]), i);
    list->index = index;
}

static Class find_in(struct indexed_list *list, const char *name, uint32_t key) {
    const struct name_index *index = list->index;
    for (uint32_t at = key & index->mask; index->slots[at].number; at = (at + 1) & index->mask) {
        if (index->slots[at].hash != key)
            continue;
        Class cls = list->classes[index->slots[at].number - 1];
        const char *found = class_name(cls);
        if (LIKELY(strcmp(found, name) == 0))
            return class_is_orphan(cls) ? Nil : cls;
        if (name_index_key(name_hash(found, strlen(found))) != key) {
            rebuild(list);
            return find_in(list, name, key);
        }
    }
    return Nil;
}

Class name_index_find(const char *name, uint64_t hash) {
    ASSERT_RUNTIME_LOCKED();
    Class cls = Nil;
    for (uint32_t i = 0; !cls && i < lists.count; i++)
        cls = find_in(&lists.items[i], name, name_index_key(hash));
    return cls;
}
