// Each class and category gets a key from the seed and its name, and the lists are sorted by key.
// So a seed keeps its meaning when files are added, and a category has the same place among the
// +load methods as in the contest for a method, as it would after a real link.
#include "runtime/image/shuffle.h"

#include "runtime/class/category.h"
#include "runtime/class/method_list.h"

#include <errno.h>

bool is_shuffling;

// Under the runtime lock.
static uint64_t seed, swaps_wanted, swap_limit = UINT64_MAX;

struct item {
    void *thing; // A class or a category.
    uint64_t key;
};

typedef void describe_swap(void *now_first, void *now_second);

static bool read_number(const char **text, uint64_t *number) {
    if (**text < '0' || **text > '9')
        return false;
    errno = 0;
    *number = strtoull(*text, (char **)text, 10);
    return errno == 0;
}

void shuffle_start(void) {
    const char *value = secure_getenv(SHUFFLE_VARIABLE), *rest = value;
    if (LIKELY(!value || !*value))
        return;
    bool is_valid = read_number(&rest, &seed);
    if (is_valid && *rest == ':') {
        rest++;
        is_valid = read_number(&rest, &swap_limit);
    }
    if (!is_valid || *rest)
        fatal(SHUFFLE_VARIABLE " must be a whole number, not '%s'", value);
    is_shuffling = seed != SHUFFLE_SEED_LINK_ORDER;
}

// Not the tables' hash, which may change between releases while users keep their seeds.
static uint64_t stir(uint64_t hash, const char *text) {
    do {
        hash = (hash ^ (uint8_t)*text) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    } while (*text++);
    return hash;
}

static const char *name_of(Class cls) {
    return cls && !class_is_stub(cls) ? class_name(cls) : "?";
}

static uint64_t key_for(Class cls, const char *category_name, size_t link_position) {
    if (seed == SHUFFLE_SEED_REVERSE)
        return UINT64_MAX - link_position;
    return stir(stir(seed * 0xbf58476d1ce4e5b9u, name_of(cls)), category_name);
}

static int compare_keys(const void *left, const void *right) {
    const struct item *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

// Only neighbours that are out of order change places. So a pair that has the same order at the
// start and at the end, such as a class and its subclass, has it at every step between.
static void sort_by_swaps(struct item *items, size_t count, describe_swap *describe) {
    for (size_t i = 1; i < count; i++) {
        struct item moving = items[i];
        for (size_t place = i; place > 0; place--) {
            // Past the limit the swaps are only counted.
            if (items[place - 1].key <= moving.key || ++swaps_wanted > swap_limit)
                continue;
            items[place] = items[place - 1];
            items[place - 1] = moving;
            if (swaps_wanted == swap_limit)
                describe(moving.thing, items[place].thing);
        }
    }
}

// ---- +load of classes

static void describe_classes(void *first, void *second) {
    log_line(SHUFFLE_LOG_LAST "+[%s load] runs before +[%s load]", name_of(first), name_of(second));
}

// The order in which the classes' +load methods would run: superclasses go ahead (R27).
static void put_superclasses_first(struct item *items, size_t count) {
    struct item *given = duplicate(items, count * sizeof *items);
    struct table unplaced = {0};
    for (size_t i = 0; i < count; i++)
        table_add(&unplaced, given[i].thing, &given[i]);
    pointer_vector chain = {0};
    for (size_t i = 0; i < count; i++) {
        Class cls = given[i].thing;
        for (int depth = 0; cls && !class_is_stub(cls) && depth < MAX_CLASS_DEPTH; depth++) {
            const struct item *item = table_take(&unplaced, cls);
            if (item)
                VECTOR_PUSH(chain, item);
            cls = cls->superclass;
        }
        while (chain.count > 0)
            *items++ = *(const struct item *)chain.items[--chain.count];
    }
    table_clear(&unplaced);
    free(chain.items);
    free(given);
}

static void shuffle_classes(Class *list, size_t count) {
    struct item *linked = allocate(count * sizeof *linked);
    for (size_t i = 0; i < count; i++)
        linked[i] = (struct item){list[i], key_for(list[i], "", i)};
    struct item *wanted = duplicate(linked, count * sizeof *linked);
    qsort(wanted, count, sizeof *wanted, compare_keys);
    put_superclasses_first(linked, count);
    put_superclasses_first(wanted, count);

    struct table places = {0};
    for (size_t i = 0; i < count; i++)
        table_add(&places, wanted[i].thing, &wanted[i]);
    for (size_t i = 0; i < count; i++)
        linked[i].key = (struct item *)table_get(&places, linked[i].thing) - wanted;
    sort_by_swaps(linked, count, describe_classes);
    for (size_t i = 0; i < count; i++)
        list[i] = linked[i].thing;
    table_clear(&places);
    free(wanted);
    free(linked);
}

// ---- +load of categories

static void describe_category_loads(void *now_first, void *now_second) {
    const struct category *first = now_first, *second = now_second;
    log_line(SHUFFLE_LOG_LAST "+[%s(%s) load] runs before +[%s(%s) load]", name_of(first->cls),
             first->name, name_of(second->cls), second->name);
}

static void shuffle_categories(struct category **list, size_t count, describe_swap *describe) {
    struct item *items = allocate(count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = (struct item){list[i], key_for(list[i]->cls, list[i]->name, i)};
    sort_by_swaps(items, count, describe);
    for (size_t i = 0; i < count; i++)
        list[i] = items[i].thing;
    free(items);
}

// ---- The winner among a class's categories

static const char *common_method(const struct method_list *a, const struct method_list *b) {
    for (uint32_t i = 0; a && b && i < a->header.count; i++) {
        const char *name = (const char *)method_list_entry(a, i).name;
        for (uint32_t k = 0; k < b->header.count && strcmp(name, "load") != 0; k++)
            if (strcmp(name, (const char *)method_list_entry(b, k).name) == 0)
                return name;
    }
    return NULL;
}

// The later category wins (R16).
static void describe_winner(void *now_first, void *now_second) {
    const struct category *loser = category_expanded(now_first);
    const struct category *winner = category_expanded(now_second);
    const char *cls = name_of(winner->cls);
    char sign = '-';
    const char *method = common_method(winner->instance_methods, loser->instance_methods);
    if (!method) {
        sign = '+';
        method = common_method(winner->class_methods, loser->class_methods);
    }
    if (method)
        log_line(SHUFFLE_LOG_LAST "%s(%s) wins over %s(%s) for %c[%s %s]", cls, winner->name, cls,
                 loser->name, sign, cls, method);
    else
        log_line(SHUFFLE_LOG_LAST "%s(%s) is attached after %s(%s)", cls, winner->name, cls,
                 loser->name);
}

// The categories of one class in one image, in link order.
typedef VECTOR(struct category *) family;

struct families {
    struct table by_class;
    VECTOR(family *) in_order;
};

static void join_family(struct families *families, struct category *category) {
    family *members = table_get(&families->by_class, category->cls);
    if (!members) {
        members = allocate(sizeof *members);
        table_add(&families->by_class, category->cls, members);
        VECTOR_PUSH(families->in_order, members);
    }
    VECTOR_PUSH(*members, category);
}

// Gives each merged category the structure that the link step took away. The image owns them.
static void join_merged(struct families *families, struct image *image, Class cls,
                        const struct compact_folds *folds) {
    if (!shuffle_separates(image, folds))
        return;
    struct category *restored = allocate(folds->count * sizeof *restored);
    VECTOR_PUSH(image->expansions.blocks, (char *)restored);
    for (uint32_t i = 0; i < folds->count; i++) {
        const struct compact_category *record = compact_target(&folds->categories[i]);
        restored[i].name = compact_target(&record->name);
        restored[i].cls = cls;
        restored[i].instance_methods = (struct method_list *)((uintptr_t)record + COMPACT_TAG);
        join_family(families, &restored[i]);
    }
}

static struct families families_in(struct image *image) {
    struct families families = {0};
    for (size_t i = 0; i < image_count(image, SECTION_CLASSES); i++) {
        Class cls = image_class(image, SECTION_CLASSES, i);
        if (!data_is_compact(cls->data))
            continue;
        const struct compact_ro *record = (const struct compact_ro *)(cls->data - COMPACT_TAG);
        join_merged(&families, image, cls, compact_target(&record->folds));
    }
    for (size_t i = 0; i < image_category_count(image); i++) {
        struct category *category = image_category(image, i);
        join_family(&families, category);
        if (!category_is_compact(category))
            continue;
        const struct compact_category *record =
            (const struct compact_category *)((uintptr_t)category->instance_methods - COMPACT_TAG);
        join_merged(&families, image, category->cls, compact_target(&record->folds));
    }
    return families;
}

static void shuffle_winners(struct image *image) {
    struct families families = families_in(image);
    VECTOR(struct category_link) links = {0};
    for (uint32_t i = 0; i < families.in_order.count; i++) {
        family *members = families.in_order.items[i];
        shuffle_categories(members->items, members->count, describe_winner);
        for (uint32_t k = 0; k < members->count; k++)
            VECTOR_PUSH(links, (struct category_link){members->items[k], image, NULL});
        free(members->items);
        free(members);
    }
    image->category_links = links.items;
    image->category_link_count = links.count;
    table_clear(&families.by_class);
    free(families.in_order.items);
}

void shuffle_image(struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    if (image_is_system(image)) // No link of a user's can change its order.
        return;
    image->is_shuffled = true;
    size_t classes = image_count(image, SECTION_NONLAZY_CLASSES);
    size_t categories = image_count(image, SECTION_NONLAZY_CATEGORIES);
    if (classes > 1)
        shuffle_classes(image_section(image, SECTION_NONLAZY_CLASSES), classes);
    if (categories > 1)
        shuffle_categories(image_section(image, SECTION_NONLAZY_CATEGORIES), categories,
                           describe_category_loads);
    shuffle_winners(image);
    if (swap_limit != UINT64_MAX)
        log_line(SHUFFLE_LOG_TOTAL "%llu", (unsigned long long)swaps_wanted);
}
