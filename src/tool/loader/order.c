// The orders of a process's images. docs/inputs.md gives the rules and their sources.
//
// Both loaders initialize depth first, and take an image after its dependencies. They differ in
// where they start. Quince's runtime maps images in that same order, and Apple's in the reverse of
// the order of loading.
#include "tool/loader/module.h"

struct walk {
    module_vector order;
    module_vector upward; // Put off until the rest is done.
    bool *visited;
};

static void visit(struct walk *walk, struct module *module) {
    if (walk->visited[module->index])
        return;
    walk->visited[module->index] = true;
    FOR_EACH (need, module->needs) {
        if (need.module && need.dependency.kind == DEPENDENCY_UPWARD)
            APPEND(walk->upward, need.module);
        else if (need.module)
            visit(walk, need.module);
    }
    if (!module->is_delayed)
        APPEND(walk->order, module);
}

// The modules that one root brought in lie together. This is the index after the last.
static size_t end_of_group(module_vector modules, size_t root) {
    size_t end = root + 1;
    while (end < modules.count && modules.items[end]->root == root)
        end++;
    return end;
}

static bool is_glibcs(const struct process *process) {
    return process->modules.items[0]->view->format == FORMAT_ELF;
}

module_vector initialization_order(const struct process *process) {
    module_vector modules = process->modules;
    struct walk walk = {.visited = NEW_ARRAY(bool, modules.count)};
    for (size_t root = 0, end; root < modules.count; root = end) {
        end = end_of_group(modules, root);
        // dyld starts at the root, so siblings go in link order. glibc starts at the image that it
        // loaded last and works back, so they go in reverse, and it keeps the root for the end.
        if (is_glibcs(process)) {
            walk.visited[root] = true;
            for (size_t index = end - 1; index > root; index--)
                visit(&walk, modules.items[index]);
            walk.visited[root] = false;
        }
        visit(&walk, modules.items[root]);
        FOR_EACH (module, walk.upward)
            visit(&walk, module);
    }
    return walk.order;
}

static void add_backwards(module_vector *order, module_vector group, bool system) {
    for (size_t index = group.count; index--;)
        if (group.items[index]->is_system == system && !group.items[index]->is_delayed)
            APPEND(*order, group.items[index]);
}

module_vector attachment_order(const struct process *process) {
    if (is_glibcs(process))
        return initialization_order(process);
    module_vector modules = process->modules, order = {0};
    for (size_t root = 0, end; root < modules.count; root = end) {
        end = end_of_group(modules, root);
        module_vector group = {modules.items + root, end - root, 0};
        add_backwards(&order, group, true); // The shared cache has attached these already.
        add_backwards(&order, group, false);
    }
    return order;
}

bool *dependencies_of(const struct process *process, const struct module *user) {
    struct walk walk = {.visited = NEW_ARRAY(bool, process->modules.count)};
    visit(&walk, process->modules.items[user->index]);
    return walk.visited;
}
