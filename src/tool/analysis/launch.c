#include "tool/analysis/launch.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

const char *source_label(const char *class_name, const char *category) {
    return *category ? format("%s(%s)", class_name, category) : class_name;
}

const char *method_label(enum side side, const char *owner, const char *selector) {
    return format("%c[%s %s]", side == SIDE_CLASS ? '+' : '-', owner, selector);
}

struct class_node *find_class(const struct launch *launch, const char *name) {
    struct class_node *node = table_get(&launch->defined, name);
    return node ? node : table_get(&launch->unseen, name);
}

const struct fold *find_fold(const struct launch *launch, const char *class_name,
                             const char *name) {
    return table_get(&launch->folds, source_label(class_name, name));
}

static struct class_node *node_of(struct launch *launch, const struct class_def *def,
                                  const struct module *module) {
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
static void add_classes(struct launch *launch) {
    module_vector modules = {0};
    FOR_EACH (module, launch->process->modules)
        if (!module->is_delayed)
            APPEND(modules, module);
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

static struct class_node *resolve(struct launch *launch, const struct module *module,
                                  struct class_ref ref) {
    if (ref.local)
        return node_of(launch, ref.local, module);
    if (!ref.name)
        return NULL;
    // Mach-O binds to one library, which may pass the class on from another. ELF takes the first.
    const struct need *need = need_named(module, ref.library);
    struct class_node *first = !need || need->module ? table_get(&launch->defined, ref.name) : NULL;
    for (struct class_node *node = first; need && node; node = node->namesake)
        if (node->module == need->module)
            return node;
    if (first)
        return first;

    void **place = table_place(&launch->unseen, ref.name);
    if (!*place) {
        struct class_node *node = *place = NEW(struct class_node);
        *node = (struct class_node){.name = ref.name,
                                    .is_swift = ref.is_swift,
                                    .is_absent = is_surely_missing(module, need, ref)};
        APPEND(launch->nodes, node);
    }
    return *place;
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

// R27: superclasses first, and each class once.
static void schedule_class(struct launch *launch, struct class_node *node) {
    if (!node || !node->def || node->is_scheduled || node->is_absent)
        return;
    node->is_scheduled = true;
    schedule_class(launch, node->superclass);
    const struct method_def *load = load_method(&node->def->members);
    if (load || node->def->is_nonlazy)
        APPEND(launch->turns, (struct turn){node, NULL, node->module, load});
}

static void take_turns(struct launch *launch, const struct module *module) {
    FOR_EACH (def, module->image->nonlazy_classes)
        schedule_class(launch, node_of(launch, def, module));
    FOR_EACH (category, module->image->nonlazy_categories) {
        const struct class_node *node = resolve(launch, module, category->target);
        if (!node->is_absent)
            APPEND(launch->turns,
                   (struct turn){node, category, module, load_method(&category->members)});
    }
}

static void add_initializers(struct launch *launch, const struct module *module, bool preinit) {
    FOR_EACH_ITEM (initializer, module->image->initializers)
        if (initializer->is_preinit == preinit)
            APPEND(launch->steps, (struct step){NULL, initializer, module});
}

// An image's +load methods come before its initializers. A superclass's +load can be pulled ahead
// of its own image's turn, so each image's share is given by `ends`, and not by the turn's module.
static void list_steps(struct launch *launch, const size_t *ends) {
    add_initializers(launch, launch->process->modules.items[0], true);
    size_t next = 0;
    FOR_EACH (module, launch->order) {
        for (; next < ends[module_at]; next++) {
            const struct turn *turn = &launch->turns.items[next];
            if (turn->load && !turn->module->is_system)
                APPEND(launch->steps, (struct step){turn, NULL, turn->module});
        }
        if (!module->is_system)
            add_initializers(launch, module, false);
    }
}

struct launch *plan_launch(const struct process *process) {
    struct launch *launch = NEW(struct launch);
    launch->process = process;
    launch->order = initialization_order(process);
    launch->attach_order = attachment_order(process);
    launch->attach_places = NEW_ARRAY(size_t, process->modules.count);
    launch->reaches = NEW_ARRAY(bool *, process->modules.count);
    size_t class_count = 0;
    FOR_EACH (module, process->modules)
        class_count += module->image->classes.count;
    table_reset(&launch->by_def, class_count);
    add_classes(launch);

    FOR_EACH (module, launch->attach_order) {
        const struct image *image = module->image;
        launch->attach_places[module->index] = module_at;
        FOR_EACH (category, image->categories)
            APPEND(resolve(launch, module, category->target)->categories,
                   (struct attachment){category, module});
        FOR_EACH (fold, image->folds)
            *table_place(&launch->folds, source_label(fold.class_name, fold.name)) =
                &image->folds.items[fold_at];
    }
    FOR_EACH (node, launch->nodes)
        if (node->def)
            node->superclass = resolve(launch, node->module, node->def->superclass);
    FOR_EACH (node, launch->nodes)
        measure_ancestry(node, 0);
    size_t *ends = NEW_ARRAY(size_t, launch->order.count);
    FOR_EACH (module, launch->order) {
        take_turns(launch, module);
        ends[module_at] = launch->turns.count;
    }
    list_steps(launch, ends);
    return launch;
}

const struct image *step_file(struct step step) {
    if (!step.turn)
        return step.initializer->file;
    if (step.turn->load->file)
        return step.turn->load->file;
    return step.turn->category ? step.turn->category->file : step.turn->node->def->file;
}

uint64_t step_address(struct step step) {
    return step.turn ? step.turn->load->implementation : step.initializer->address;
}

const struct class_node *keeper_of_name(const struct launch *launch,
                                        const struct class_node *first) {
    const struct class_node *keeper = first;
    for (const struct class_node *node = first->namesake; node; node = node->namesake)
        if (launch->attach_places[node->module->index] <
            launch->attach_places[keeper->module->index])
            keeper = node;
    return keeper;
}

const char *system_library_with_class(const struct launch *launch, const char *name) {
    for (const struct class_node *node = find_class(launch, name); node; node = node->namesake)
        if (node->def && node->module->is_system)
            return node->module->image->install_name ? node->module->image->install_name
                                                     : node->module->image->name;
    return launch->process->system ? table_get(&launch->process->system->classes, name) : NULL;
}

bool depends_on(const struct launch *launch, const struct module *user, const struct module *used) {
    if (!launch->reaches[user->index])
        launch->reaches[user->index] = dependencies_of(launch->process, user);
    return launch->reaches[user->index][used->index];
}

bool order_is_settled(const struct launch *launch, const struct module *later,
                      const struct module *earlier) {
    const struct module *const *modules = (const struct module **)launch->process->modules.items;
    enum image_kind first = modules[0]->image->kind;
    if (earlier->is_system && !later->is_system)
        return true;
    if (later->root != earlier->root) // What is opened later follows all that launch loaded.
        return modules[earlier->root]->image->kind == IMAGE_EXECUTABLE ||
               depends_on(launch, later, earlier);
    if (later->image->format == FORMAT_ELF)
        return first != IMAGE_PREDICTED || depends_on(launch, later, earlier);
    // On Apple's systems the executable's link line decides, whatever the libraries link (R16).
    // What loads a library that is looked at alone may have loaded its dependencies before it.
    return first == IMAGE_EXECUTABLE ||
           (later->index == later->root && later->image->kind != IMAGE_LIBRARY);
}
