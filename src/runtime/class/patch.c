#include "runtime/class/patch.h"

#include "runtime/class/method_trace.h"
#include "runtime/class/shortcuts.h"
#include "runtime/dispatch/trampoline.h"
#include "runtime/image/image.h"

// What a method held before, oldest first. No implementation appears twice.
struct history {
    uint32_t count;
    IMP imps[];
};

static struct table histories; // By method.
// From a method that a bundle supplied, and that an exchange has given other code, to that bundle.
static struct table suppliers;

static const void *code_of(IMP imp) {
    const void *invoke = trampoline_target(imp);
    return invoke ? invoke : (const void *)imp;
}

static bool imp_belongs_to(IMP imp, const struct image *image) {
    return image_contains(image, code_of(imp));
}

bool method_goes_with(const struct objc_method *method, const struct image *image) {
    return imp_belongs_to(method->imp, image) || table_get(&suppliers, method) == image;
}

static struct image *bundle_of(IMP imp) {
    struct image *image = image_containing(code_of(imp));
    return image && image->is_bundle ? image : NULL;
}

// The history that `method` should have once it holds `imp`, or null if it needs none.
static struct history *history_after(Method method, IMP imp) {
    if (!bundle_of(imp))
        return NULL;
    const struct history *past = table_get(&histories, method);
    uint32_t length = past ? past->count : 0;
    struct history *history = allocate(sizeof *history + (length + 1) * sizeof(IMP));
    for (uint32_t i = 0; i <= length; i++) {
        IMP earlier = i < length ? past->imps[i] : method->imp;
        if (earlier == imp)
            break;
        history->imps[history->count++] = earlier;
    }
    return history;
}

// In an exchange an implementation takes its history along, so that a chain of swizzles from
// several bundles closes up whichever of them goes first.
static struct history *history_after_exchange(Method method, Method source) {
    const struct history *carried = table_get(&histories, source);
    if (!carried)
        return history_after(method, source->imp);
    return duplicate(carried, sizeof *carried + carried->count * sizeof(IMP));
}

static void set_history(Method method, struct history *history) {
    free(table_take(&histories, method));
    if (history)
        table_add(&histories, method, history);
}

static void install(Method method, IMP imp) {
    ASSERT_RUNTIME_LOCKED();
    if (is_tracing())
        trace_swizzle(method);
    if (selector_shortcut(method->name))
        shortcuts_note_patch(method);
    STORE_RELEASE(method->imp, imp);
}

IMP patch_set(Method method, IMP imp) {
    IMP old = method->imp;
    if (bundle_count > 0) {
        set_history(method, history_after(method, imp));
        table_take(&suppliers, method);
    }
    install(method, imp);
    return old;
}

// A bundle's code with no history behind it is what the method began with.
static void note_supplier(Method method) {
    struct image *bundle = bundle_of(method->imp);
    if (bundle && !table_find(&histories, method) && !table_find(&suppliers, method))
        table_add(&suppliers, method, bundle);
}

void patch_exchange(Method first, Method second) {
    if (bundle_count > 0) {
        note_supplier(first);
        note_supplier(second);
        struct history *for_first = history_after_exchange(first, second);
        set_history(second, history_after_exchange(second, first));
        set_history(first, for_first);
    }
    IMP first_imp = first->imp;
    install(first, second->imp);
    install(second, first_imp);
}

static bool undo(struct entry *entry, const void *image) {
    Method method = (Method)entry->key;
    struct history *history = entry->value;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->count; i++)
        if (!imp_belongs_to(history->imps[i], image))
            history->imps[kept++] = history->imps[i];
    if (kept > 0 && imp_belongs_to(method->imp, image))
        install(method, history->imps[--kept]);
    history->count = kept;
    if (kept == 0)
        free(history);
    return kept == 0;
}

void patches_undo(const struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    table_remove_if(&histories, undo, image);
}

void patches_forget(const struct method_list *list) {
    ASSERT_RUNTIME_LOCKED();
    for (uint32_t i = 0; histories.count + suppliers.count > 0 && i < list->header.count; i++) {
        free(table_take(&histories, &list->entries[i]));
        table_take(&suppliers, &list->entries[i]);
    }
}
