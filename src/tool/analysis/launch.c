#include "tool/analysis/class_graph.h"

#include "tool/support/text.h"

const char *source_label(const char *class_name, const char *category) {
    return *category ? format("%s(%s)", class_name, category) : class_name;
}

const char *method_label(enum side side, const char *owner, const char *selector) {
    return format("%c[%s %s]", side == SIDE_CLASS ? '+' : '-', owner, selector);
}

// R27: superclasses first, and each class once.
static void schedule_class(struct launch *launch, struct class_node *node) {
    if (!node || !node->def || node->is_absent ||
        table_get_number(&launch->scheduled, (uintptr_t)node))
        return;
    *table_place_number(&launch->scheduled, (uintptr_t)node) = node;
    schedule_class(launch, node->superclass);
    const struct method_def *load = load_method(&node->def->members);
    if (load || node->def->is_nonlazy)
        APPEND(launch->turns, (struct turn){node, NULL, node->module, load});
}

static void take_turns(struct launch *launch, const struct module *module) {
    FOR_EACH (def, module->image->nonlazy_classes)
        schedule_class(launch, node_of(launch, def, module));
    FOR_EACH (category, module->image->nonlazy_categories) {
        const struct class_node *node = resolve_class(launch, module, category->target);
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

static struct launch *order_images(const struct process *process) {
    struct launch *launch = NEW(struct launch);
    launch->process = process;
    launch->order = initialization_order(process);
    launch->attach_order = attachment_order(process);
    launch->attach_places = NEW_ARRAY(size_t, process->modules.count);
    FOR_EACH (module, launch->attach_order)
        launch->attach_places[module->index] = module_at;
    launch->reaches = NEW_ARRAY(bool *, process->modules.count);
    return launch;
}

static struct launch *schedule(struct launch *launch) {
    size_t *ends = NEW_ARRAY(size_t, launch->order.count);
    FOR_EACH (module, launch->order) {
        take_turns(launch, module);
        ends[module_at] = launch->turns.count;
    }
    list_steps(launch, ends);
    return launch;
}

struct launch *plan_launch(const struct process *process) {
    struct launch *launch = order_images(process);
    build_graph(launch);
    return schedule(launch);
}

// Equal for two processes just if they are executables that load the same libraries in the same
// orders. Null for a process that has other roots, or libraries that need its executable.
static const char *libraries_key(const struct process *process) {
    if (process->modules.items[0]->image->kind != IMAGE_EXECUTABLE)
        return NULL;
    string_vector parts = {0};
    FOR_EACH (module, process->modules) {
        if (module->root)
            return NULL;
        APPEND(parts, module_at ? format("%p,%d:", (void *)module->image, module->is_delayed) : "");
        FOR_EACH (need, module->needs) {
            if (need.module && !need.module->index)
                return NULL;
            APPEND(parts, need.module ? format("%zu", need.module->index) : "-");
        }
    }
    return join(parts, " ");
}

// The same executable, but with the modules that another process has for the same libraries.
static struct process *with_modules_of(const struct process *process, const struct process *other,
                                       struct image *image) {
    struct process *copy = NEW(struct process);
    struct module *root = NEW(struct module);
    *copy = (struct process){.name = process->name, .system = process->system};
    *root = *process->modules.items[0];
    root->image = image;
    root->needs.count = root->needs.capacity = 0;
    FOR_EACH (need, process->modules.items[0]->needs) {
        if (need.module)
            need.module = other->modules.items[need.module->index];
        APPEND(root->needs, need);
    }
    FOR_EACH (module, other->modules)
        APPEND(copy->modules, module_at ? module : root);
    return copy;
}

// The processes that have one key.
struct group {
    size_t size;
    struct launch *libraries; // With an empty image in place of an executable.
};

static struct launch *plan_in_group(struct group *group, const struct process *process) {
    if (!group || group->size < 2)
        return plan_launch(process);
    if (!group->libraries) {
        group->libraries = order_images(with_modules_of(process, process, NEW(struct image)));
        build_graph_to_share(group->libraries);
    }
    struct image *executable = process->modules.items[0]->image;
    if (!can_share_graph(group->libraries, executable))
        return plan_launch(process);
    struct launch *launch =
        order_images(with_modules_of(process, group->libraries->process, executable));
    build_graph_upon(launch, group->libraries);
    return schedule(launch);
}

launch_vector plan_launches(process_vector processes) {
    struct table by_key = {0};
    struct group **groups = NEW_ARRAY(struct group *, processes.count);
    FOR_EACH (process, processes) {
        const char *key = libraries_key(process);
        if (!key)
            continue;
        void **place = table_place(&by_key, key);
        if (!*place)
            *place = NEW(struct group);
        groups[process_at] = *place;
        groups[process_at]->size++;
    }
    launch_vector launches = {0};
    FOR_EACH (process, processes)
        APPEND(launches, plan_in_group(groups[process_at], process));
    return launches;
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
