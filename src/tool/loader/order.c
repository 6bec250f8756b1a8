// The order in which each platform's loader initializes images. Both go depth first and take an
// image after its dependencies. They differ in where they start.
#include "tool/analysis/launch.h"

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
    APPEND(walk->order, module);
}

module_vector initialization_order(const struct process *process) {
    module_vector modules = process->modules;
    struct walk walk = {.visited = NEW_ARRAY(bool, modules.count)};
    for (size_t root = 0, end; root < modules.count; root = end) {
        for (end = root; end < modules.count && modules.items[end]->root == root;)
            end++;
        // dyld starts at the root, so siblings go in link order. glibc starts at the image that it
        // loaded last and works back, so they go in reverse, and it keeps the root for the end.
        if (modules.items[root]->image->format == FORMAT_ELF) {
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

bool depends_on(const struct launch *launch, const struct module *user, const struct module *used) {
    module_vector modules = launch->process->modules;
    if (!launch->reaches[user->index]) {
        struct walk walk = {.visited = NEW_ARRAY(bool, modules.count)};
        visit(&walk, modules.items[user->index]);
        launch->reaches[user->index] = walk.visited;
    }
    return launch->reaches[user->index][used->index];
}

bool order_is_settled(const struct launch *launch, const struct module *later,
                      const struct module *earlier) {
    if (depends_on(launch, later, earlier))
        return true;
    if (later->root != earlier->root) // What is opened later follows all that launch loaded.
        return launch->process->modules.items[earlier->root]->image->kind == IMAGE_EXECUTABLE;
    // Quince's runtime attaches in this order. Apple's promises only dependencies first (R16).
    return later->image->format == FORMAT_ELF;
}
