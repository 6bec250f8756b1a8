#include "tool/model/predict.h"

#include "tool/model/merge_plan.h"
#include "tool/support/map.h"
#include "tool/support/text.h"

#include <stdlib.h>

// The categories on one class.
struct family {
    struct class_def *local; // The class, if it is in the image.
    category_vector categories;
};

struct link {
    struct image *image;
    struct table copies;   // By the address of the original.
    struct table families; // By the class's name.
    VECTOR(struct family *) family_list;
    struct table removed; // Categories, by address.
};

const char *linker_name(enum linker linker) {
    static const char *const names[] = {[LINKER_UNSTATED] = "none",
                                        [LINKER_NONE] = "none",
                                        [LINKER_LD64] = "ld64",
                                        [LINKER_LLD] = "lld",
                                        [LINKER_APPLE] = "ld-prime"};
    return names[linker];
}

bool apply_linker_flag(struct link_options *options, const char *flag) {
    const struct {
        const char *on, *off;
        enum choice *choice;
    } switches[] = {
        {"-objc_category_merging", "-no_objc_category_merging", &options->merging},
        {"-objc_relative_method_lists", "-no_objc_relative_method_lists", &options->relative_lists},
        {"-execute", "-dylib", &options->executable},
    };
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        if (same(flag, switches[index].on) || same(flag, switches[index].off)) {
            *switches[index].choice = same(flag, switches[index].on) ? CHOICE_ON : CHOICE_OFF;
            return true;
        }
    }
    return false;
}

static void *copy_of(struct link *link, const void *original, size_t size) {
    void **place = table_place_number(&link->copies, (uintptr_t)original);
    return *place ? *place : (*place = memcpy(arena_allocate(1, size), original, size));
}

// Copies refer to classes by name, which finds them in any object.
static void add_classes(struct link *link, class_vector *list, class_vector originals) {
    FOR_EACH (original, originals) {
        struct class_def *copy = copy_of(link, original, sizeof *original);
        copy->superclass.local = NULL;
        APPEND(*list, copy);
    }
}

static void add_categories(struct link *link, category_vector *list, category_vector originals) {
    FOR_EACH (original, originals) {
        struct category_def *copy = copy_of(link, original, sizeof *original);
        copy->target.local = NULL;
        APPEND(*list, copy);
    }
}

static void find_families(struct link *link) {
    FOR_EACH (category, link->image->categories) {
        void **place = table_place(&link->families, category->target.name);
        if (!*place) {
            *place = NEW(struct family);
            APPEND(link->family_list, *place);
        }
        struct family *family = *place;
        APPEND(family->categories, category);
    }
    FOR_EACH (class_def, link->image->classes) {
        struct family *family = table_get(&link->families, class_def->name);
        if (family && !family->local)
            family->local = class_def;
    }
}

static void fold_into(struct link *link, struct members *host, const char *host_name,
                      category_vector categories, enum merge_order order) {
    members_vector parts = {0};
    FOR_EACH (category, categories) {
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH_ITEM (method, category->members.methods[side])
                method->file = category->file;
        APPEND(parts, &category->members);
        APPEND(link->image->folds,
               (struct fold){category->target.name, category->name, host_name, category->file,
                             load_method(&category->members) != NULL, category});
        *table_place_number(&link->removed, (uintptr_t)category) = category;
    }
    merge_members(host, !*host_name, parts, order);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(struct class_def *const *)a)->name, (*(struct class_def *const *)b)->name);
}

// What the plan does with a family. Apple's linkers merge into one of its categories at most.
struct moves {
    category_vector into_class, into_host;
    struct category_def *host;
};

static struct moves plan_moves(const struct family *family, enum merge_rule rule) {
    struct merge_family plan = {.has_class = family->local,
                                .class_is_nonlazy = family->local && family->local->is_nonlazy};
    FOR_EACH (category, family->categories)
        APPEND(plan.parts, (struct merge_part){.is_nonlazy = category->is_nonlazy});
    plan_merges(rule, &plan);
    struct moves moves = {0};
    FOR_EACH (part, plan.parts) {
        if (part.host == MERGE_INTO_CLASS) {
            APPEND(moves.into_class, family->categories.items[part_at]);
        } else if (part.host != MERGE_STAYS) {
            moves.host = family->categories.items[part.host];
            APPEND(moves.into_host, family->categories.items[part_at]);
        }
    }
    return moves;
}

static bool has_nonlazy_category(const struct family *family) {
    FOR_EACH (category, family->categories)
        if (category->is_nonlazy)
            return true;
    return false;
}

// Apple's current linker merges as ld64 does, but for leaving a family alone if a category of it is
// non-lazy (L11).
static void merge_as_apple(struct link *link, enum merge_rule rule, enum linker linker) {
    class_vector promoted = {0};
    FOR_EACH (family, link->family_list) {
        if (linker == LINKER_APPLE && has_nonlazy_category(family))
            continue;
        struct moves moves = plan_moves(family, rule);
        if (moves.host)
            fold_into(link, &moves.host->members, moves.host->name, moves.into_host, MERGE_AS_LD64);
        if (!family->local || !moves.into_class.count)
            continue;
        fold_into(link, &family->local->members, ORIGIN_CLASS, moves.into_class, MERGE_AS_LD64);
        FOR_EACH (category, moves.into_class) {
            if (category->is_nonlazy) {
                family->local->is_nonlazy = true;
                APPEND(promoted, family->local);
            }
        }
    }
    if (promoted.count)
        qsort(promoted.items, promoted.count, sizeof *promoted.items, compare_names);
    FOR_EACH (class_def, link->image->nonlazy_classes)
        APPEND(promoted, class_def);
    link->image->nonlazy_classes = promoted;
}

// lld leaves non-lazy categories alone, and puts the categories that it makes after all others.
static void merge_as_lld(struct link *link) {
    category_vector made = {0};
    struct table done = {0};
    FOR_EACH (first, link->image->categories) {
        void **place = first->is_nonlazy ? NULL : table_place(&done, first->target.name);
        if (!place || *place)
            continue;
        struct family *family = *place = table_get(&link->families, first->target.name);
        struct moves moves = plan_moves(family, RULE_LLD);
        if (family->local) {
            fold_into(link, &family->local->members, ORIGIN_CLASS, moves.into_class, MERGE_AS_LLD);
        } else if (moves.host) {
            category_vector plain = {0};
            string_vector names = {0};
            APPEND(plain, moves.host);
            FOR_EACH (category, moves.into_host)
                APPEND(plain, category);
            FOR_EACH (category, plain)
                APPEND(names, category->name);
            struct category_def *merged = NEW(struct category_def);
            *merged = (struct category_def){
                .name = join(names, "|"), .target = first->target, .file = first->file};
            fold_into(link, &merged->members, merged->name, plain, MERGE_AS_LLD);
            APPEND(made, merged);
        }
    }
    FOR_EACH (category, made)
        APPEND(link->image->categories, category);
}

static category_vector without_removed(const struct link *link, category_vector list) {
    category_vector kept = {0};
    FOR_EACH (category, list)
        if (!table_get_number(&link->removed, (uintptr_t)category))
            APPEND(kept, category);
    return kept;
}

static bool uses_relative_lists(image_vector objects, struct link_options options) {
    if (options.relative_lists != CHOICE_DEFAULT)
        return options.relative_lists == CHOICE_ON;
    bool is_recent = false, has_main = false;
    FOR_EACH (object, objects) {
        is_recent |= object->view->targets_relative_lists;
        has_main |= view_export(object->view, "main") != 0;
    }
    bool is_executable =
        options.executable == CHOICE_DEFAULT ? has_main : options.executable == CHOICE_ON;
    return is_recent && !(is_executable && after(objects.items[0]->architecture, "x86_64"));
}

struct ranked_initializer {
    struct initializer initializer;
    size_t position;
};

static int compare_initializers(const void *a, const void *b) {
    const struct ranked_initializer *first = a, *second = b;
    if (first->initializer.is_preinit != second->initializer.is_preinit)
        return first->initializer.is_preinit ? -1 : 1;
    if (first->initializer.priority != second->initializer.priority)
        return first->initializer.priority < second->initializer.priority ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

// By priority, which only ELF has, and then in link order.
static initializer_vector in_running_order(image_vector objects) {
    VECTOR(struct ranked_initializer) ranked = {0};
    FOR_EACH (object, objects)
        FOR_EACH (initializer, object->initializers)
            APPEND(ranked, (struct ranked_initializer){initializer, ranked.count});
    if (ranked.count)
        qsort(ranked.items, ranked.count, sizeof *ranked.items, compare_initializers);
    initializer_vector initializers = {0};
    FOR_EACH (item, ranked)
        APPEND(initializers, item.initializer);
    return initializers;
}

static struct image *predict_image(image_vector objects, struct link_options options) {
    struct image *image = NEW(struct image);
    *image = (struct image){.path = PREDICTED_NAME,
                            .name = PREDICTED_NAME,
                            .format = objects.items[0]->format,
                            .kind = IMAGE_PREDICTED,
                            .architecture = objects.items[0]->architecture,
                            .has_objc = true,
                            .traces = TRACES_COMPLETE};
    struct link link = {.image = image};
    image_vector order = options.linker == LINKER_LLD ? lld_load_order(objects) : objects;
    image->objects = order;
    image->initializers = in_running_order(order);
    FOR_EACH (object, order) {
        add_classes(&link, &image->classes, object->classes);
        add_classes(&link, &image->nonlazy_classes, object->nonlazy_classes);
        add_categories(&link, &image->categories, object->categories);
        add_categories(&link, &image->nonlazy_categories, object->nonlazy_categories);
    }

    find_families(&link);
    bool merges = options.merging != CHOICE_OFF;
    if (options.linker == LINKER_LD64 && (merges || uses_relative_lists(objects, options)))
        merge_as_apple(&link, merges ? RULE_LD64 : RULE_LD64_AMONG_CATEGORIES, LINKER_LD64);
    else if (options.linker == LINKER_APPLE && merges)
        merge_as_apple(&link, RULE_LD64, LINKER_APPLE);
    else if (options.linker == LINKER_LLD && merges)
        merge_as_lld(&link);
    image->categories = without_removed(&link, image->categories);
    image->nonlazy_categories = without_removed(&link, image->nonlazy_categories);
    return image;
}

string_vector unseen_shapes(image_vector objects) {
    struct link link = {.image = predict_image(objects, (struct link_options){0})};
    find_families(&link);
    string_vector classes = {0};
    FOR_EACH (family, link.family_list)
        if (family->local && (family->local->is_nonlazy || has_nonlazy_category(family)))
            APPEND(classes, family->local->name);
    return classes;
}

struct process *predict_process(const struct program *program, struct link_options options) {
    struct module *root = NEW(struct module);
    *root = *program->planned->modules.items[0];
    root->image = predict_image(program->objects, options);
    struct process *process = NEW(struct process);
    *process = (struct process){.name = PREDICTED_NAME, .system = program->planned->system};
    FOR_EACH (module, program->planned->modules)
        APPEND(process->modules, module_at ? module : root);
    return process;
}
