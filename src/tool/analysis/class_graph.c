#include "tool/analysis/class_graph.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

static struct class_node *find_defined(const struct launch *launch, const char *name) {
    struct class_node *node = table_get(&launch->defined, name);
    return node || !launch->shared ? node : table_get(&launch->shared->defined, name);
}

static struct class_node *find_unseen(const struct launch *launch, const char *name) {
    struct class_node *node = table_get(&launch->unseen, name);
    return node || !launch->shared ? node : table_get(&launch->shared->unseen, name);
}

struct class_node *find_class(const struct launch *launch, const char *name) {
    struct class_node *node = find_defined(launch, name);
    return node ? node : find_unseen(launch, name);
}

const struct fold *find_fold(const struct launch *launch, const char *class_name,
                             const char *name) {
    const char *label = source_label(class_name, name);
    const struct fold *fold = table_get(&launch->folds, label);
    return fold || !launch->shared ? fold : table_get(&launch->shared->folds, label);
}

struct class_node *node_of(struct launch *launch, const struct class_def *def,
                           const struct module *module) {
    if (launch->shared && module->index && !table_get_number(&launch->by_def, (uintptr_t)def))
        return node_of(launch->shared, def, module);
    void **place = table_place_number(&launch->by_def, (uintptr_t)def);
    if (*place)
        return *place;
    struct class_node *node = *place = NEW(struct class_node);
    *node = (struct class_node){
        .name = def->name, .def = def, .module = module, .is_swift = def->is_swift};
    APPEND(launch->nodes, node);
    return node;
}

// Backwards, so that each chain of namesakes ends up in load order.
static void add_classes(struct launch *launch, module_vector modules) {
    size_t count = 0;
    FOR_EACH (module, modules)
        count += module->image->classes.count;
    table_reset(&launch->by_def, count);
    RESERVE(launch->nodes, count + count / 8);
    FOR_EACH (module, modules)
        FOR_EACH (def, module->image->classes)
            node_of(launch, def, module);
    table_reset(&launch->defined, launch->nodes.count);
    for (size_t index = launch->nodes.count; index--;) {
        struct class_node *node = launch->nodes.items[index];
        void **place = table_place(&launch->defined, node->name);
        node->namesake = *place;
        *place = node;
    }
    FOR_EACH (module, modules) // A class can be on this list alone, and then has no public name.
        FOR_EACH (def, module->image->nonlazy_classes)
            node_of(launch, def, module);
}

static const struct need *need_named(const struct module *module, const char *library) {
    for (size_t index = 0; library && index < module->needs.count; index++)
        if (module->needs.items[index].dependency.name == library)
            return &module->needs.items[index];
    return NULL;
}

static bool is_surely_missing(const struct module *module, const struct need *need,
                              struct class_ref ref) {
    if (!ref.is_weak || module->image->kind == IMAGE_PREDICTED)
        return false;
    if (need)
        return !need->is_system && !(need->module && need->module->is_delayed);
    FOR_EACH (other, module->needs)
        if (!other.module)
            return *ref.name == '<';
    return true;
}

struct class_node *resolve_class(struct launch *launch, const struct module *module,
                                 struct class_ref ref) {
    if (ref.local)
        return node_of(launch, ref.local, module);
    if (!ref.name)
        return NULL;
    // Mach-O binds to one library, which may pass the class on from another. ELF takes the first.
    const struct need *need = need_named(module, ref.library);
    struct class_node *first = !need || need->module ? find_defined(launch, ref.name) : NULL;
    for (struct class_node *node = first; need && node; node = node->namesake)
        if (node->module == need->module)
            return node;
    if (first)
        return first;

    struct class_node *node = find_unseen(launch, ref.name);
    if (node)
        return node;
    *table_place(&launch->unseen, ref.name) = node = NEW(struct class_node);
    *node = (struct class_node){.name = ref.name,
                                .is_swift = ref.is_swift,
                                .is_absent = is_surely_missing(module, need, ref)};
    APPEND(launch->nodes, node);
    return node;
}

static void measure_ancestry(struct class_node *node, unsigned steps) {
    struct class_node *superclass = node->superclass;
    if (node->depth)
        return;
    if (superclass && steps <= MAX_NESTING)
        measure_ancestry(superclass, steps + 1);
    node->depth = superclass ? superclass->depth + 1 : 1;
    if (node->def && (steps > MAX_NESTING || node->depth > MAX_NESTING))
        fail("%s: the class %s is its own superclass, or has more than %d", node->def->file->path,
             node->name, MAX_NESTING);
    node->is_absent |= superclass && superclass->is_absent;
}

static void attach_categories(struct launch *launch, const struct module *module) {
    FOR_EACH (category, module->image->categories)
        APPEND(resolve_class(launch, module, category->target)->categories,
               (struct attachment){category, module});
    FOR_EACH_ITEM (fold, module->image->folds)
        *table_place(&launch->folds, source_label(fold->class_name, fold->name)) = fold;
}

static void link_superclasses(struct launch *launch) {
    FOR_EACH (node, launch->nodes)
        if (node->def && !node->superclass)
            node->superclass = resolve_class(launch, node->module, node->def->superclass);
    FOR_EACH (node, launch->nodes)
        measure_ancestry(node, 0);
}

void build_graph(struct launch *launch) {
    module_vector modules = {0};
    FOR_EACH (module, launch->process->modules)
        if (!module->is_delayed)
            APPEND(modules, module);
    add_classes(launch, modules);
    FOR_EACH (module, launch->attach_order)
        attach_categories(launch, module);
    link_superclasses(launch);
}

void build_graph_to_share(struct launch *libraries) {
    build_graph(libraries);
    FOR_EACH (node, libraries->nodes) {
        libraries->has_namesakes |= node->namesake != NULL;
        if (!node->superclass)
            continue;
        void **place = table_place_number(&libraries->subclasses, (uintptr_t)node->superclass);
        if (!*place)
            *place = NEW(node_vector);
        APPEND(*(node_vector *)*place, node);
    }
}

// A class that the libraries define or expect too would change what their own references lead to.
bool can_share_graph(const struct launch *libraries, const struct image *executable) {
    FOR_EACH (def, executable->classes)
        if (find_class(libraries, def->name))
            return false;
    return !libraries->has_namesakes;
}

// Gives the launch its own copy of a shared node, and of those that lead to it.
static void copy_node(struct launch *launch, const struct class_node *original,
                      struct class_node *superclass, struct table *copied) {
    void **place = table_place_number(copied, (uintptr_t)original);
    struct class_node *copy = *place;
    if (copy) {
        copy->superclass = superclass;
        return;
    }
    *place = copy = NEW(struct class_node);
    *copy = *original;
    copy->superclass = superclass;
    copy->categories.capacity = copy->categories.count; // So that adding one leaves the original's.
    APPEND(launch->nodes, copy);
    if (copy->def)
        *table_place_number(&launch->by_def, (uintptr_t)copy->def) = copy;
    if (!copy->def || table_get(&launch->shared->defined, copy->name) == original)
        *table_place(copy->def ? &launch->defined : &launch->unseen, copy->name) = copy;
    const node_vector *subclasses =
        table_get_number(&launch->shared->subclasses, (uintptr_t)original);
    for (size_t index = 0; subclasses && index < subclasses->count; index++)
        copy_node(launch, subclasses->items[index], copy, copied);
}

void build_graph_upon(struct launch *launch, struct launch *libraries) {
    struct module *executable = launch->process->modules.items[0];
    launch->shared = libraries;
    add_classes(launch, (module_vector){&executable, 1, 0});
    struct table copied = {0};
    FOR_EACH (category, executable->image->categories) {
        const struct class_node *node = resolve_class(launch, executable, category->target);
        if (node == find_defined(libraries, node->name) ||
            node == find_unseen(libraries, node->name))
            copy_node(launch, node, node->superclass, &copied);
    }
    attach_categories(launch, executable); // On both platforms an executable's attach last.
    link_superclasses(launch);

    // Each shared node is listed by the first launch that has no copy of it.
    size_t waiting = 0;
    FOR_EACH (node, libraries->nodes) {
        if (table_get_number(&copied, (uintptr_t)node))
            libraries->nodes.items[waiting++] = node;
        else
            APPEND(launch->nodes, node);
    }
    libraries->nodes.count = waiting;
}
