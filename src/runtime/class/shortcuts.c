#include "runtime/class/shortcuts.h"

#include "runtime/class/expansion.h"
#include "runtime/class/method_list.h"
#include "runtime/memory/isa.h"

// Those whose methods were swizzled in NSObject and in its metaclass.
static unsigned spoiled_in_root[2];

static Class root_side(bool meta) {
    return meta ? root_class.isa : &root_class;
}

static unsigned overridden_by(const struct method_list *list) {
    unsigned shortcuts = 0;
    for (uint32_t i = 0; list && i < list->header.count; i++)
        shortcuts |= name_shortcut((const char *)list->entries[i].name);
    return shortcuts;
}

static unsigned overridden_by_own(const struct class_rw *rw) {
    if (rw->methods == METHODS_IN_RECORD)
        return record_overridden_shortcuts(rw->record);
    return overridden_by(rw->methods);
}

void shortcuts_grant(Class cls) {
    bool meta = cls->state & STATE_META;
    const struct class_rw *rw = class_rw(cls);
    unsigned shortcuts = meta ? ALL_SHORTCUTS : ALL_SHORTCUTS & ~SHORTCUT_ALLOC;
    if (cls == root_side(meta))
        shortcuts &= ~spoiled_in_root[meta];
    else if (cls->superclass)
        shortcuts &= cls->superclass->state & ~overridden_by_own(rw);
    else
        return;
    for (uint32_t i = 0; rw->rwe && i < rw->rwe->attached[METHOD_LISTS].count; i++)
        shortcuts &= ~overridden_by(rw->rwe->attached[METHOD_LISTS].items[i].list);
    class_change_state(cls, shortcuts, 0);
}

void shortcuts_withdraw(Class cls, unsigned shortcuts) {
    // Live instances carry the counting shortcut in their isa, where it cannot be reached.
    if (cls->state & shortcuts & SHORTCUT_COUNTING && !(cls->state & STATE_META))
        STORE_RELAXED(trusted_plain_bit, 0);
    for (Class each = cls; each;) {
        // NSObject's metaclass has its own version of every such method.
        bool affected = each->state & shortcuts && (each == cls || each != root_class.isa);
        if (affected)
            class_change_state(each, 0, shortcuts);
        each = class_tree_next(each, cls, affected);
    }
}

void shortcuts_note_list(Class cls, struct method_list *list) {
    if (cls->state & ALL_SHORTCUTS)
        shortcuts_withdraw(cls, overridden_by(list));
}

// Any other method with such a selector is an override already.
void shortcuts_note_patch(Method method) {
    for (int meta = 0; meta < 2; meta++) {
        if (method_list_find(class_own_methods(root_side(meta)), method->name) == method) {
            spoiled_in_root[meta] |= selector_shortcut(method->name);
            shortcuts_withdraw(root_side(meta), selector_shortcut(method->name));
        }
    }
}
