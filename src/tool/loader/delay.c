// dyld loads a library that is linked with -delay_library, but neither initializes it nor tells the
// runtime of it, unless something that is not delayed needs it in another way.
#include "tool/loader/search.h"

#include "tool/object/contents.h"

static bool any_is_delayed(const struct process *process) {
    FOR_EACH (module, process->modules)
        if (module->is_delayed)
            return true;
    return false;
}

// A flat lookup takes the first definition in the order of loading. Among weak definitions, one
// that is not weak comes before that.
static struct module *definer_of(const struct process *process, const char *name, bool coalesces) {
    struct module *first = NULL;
    FOR_EACH (module, process->modules) {
        const struct view_symbol *symbol = view_exported_symbol(module->view, name);
        if (symbol && (!coalesces || !symbol->is_weak))
            return module;
        if (symbol && !first)
            first = module;
    }
    return first;
}

static bool is_weakly_defined(const struct module *user, struct view_symbol import) {
    FOR_EACH (need, user->needs) {
        if (need.module && need.dependency.name == import.library) {
            const struct view_symbol *symbol = view_exported_symbol(need.module->view, import.name);
            return symbol && symbol->is_weak;
        }
    }
    return false;
}

static void wake(module_vector *awake, struct module *module) {
    if (!module || !module->is_delayed)
        return;
    module->is_delayed = false;
    APPEND(*awake, module);
    FOR_EACH (need, module->needs)
        if (!need.dependency.is_delayed || need.dependency.kind == DEPENDENCY_REEXPORT)
            wake(awake, need.module);
}

static void wake_definers(const struct process *process, module_vector *awake,
                          const struct module *user) {
    view_symbols imports = view_imports(user->view), exports = view_exports(user->view);
    FOR_EACH (symbol, imports)
        if (!symbol.library || is_weakly_defined(user, symbol))
            wake(awake, definer_of(process, symbol.name, symbol.library != NULL));
    FOR_EACH (symbol, exports)
        if (symbol.is_weak)
            wake(awake, definer_of(process, symbol.name, true));
}

void mark_delayed(struct process *process, const struct module *root) {
    module_vector awake = {0};
    FOR_EACH (module, process->modules)
        module->is_delayed |= module->root == root->index;
    wake(&awake, process->modules.items[root->index]);
    FOR_EACH (module, process->modules)
        if (module->is_delayed && view_section_named(module->view, "interpose"))
            wake(&awake, module);
    FOR_EACH (module, awake)
        if (any_is_delayed(process))
            wake_definers(process, &awake, module);
}
