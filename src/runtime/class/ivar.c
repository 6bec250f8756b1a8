// Instance variables: finding them, adding them, and storing into them as their class would.
#include "runtime/class/ivar.h"

#include "runtime/class/realize.h"
#include "runtime/memory/isa.h"

enum ownership { OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG, OWNERSHIP_WEAK, OWNERSHIP_NONE };

static uint32_t ivar_count(const struct class_ro *ro) {
    return ro->ivars ? ro->ivars->header.count : 0;
}

static Ivar find_own_ivar(Class cls, const char *name) {
    const struct class_ro *ro = class_ro(cls);
    for (uint32_t i = 0; i < ivar_count(ro); i++) {
        Ivar ivar = &ro->ivars->entries[i];
        if (ivar->offset && ivar->name && strcmp(ivar->name, name) == 0)
            return ivar;
    }
    return NULL;
}

Ivar class_getInstanceVariable(Class cls, const char *name) {
    if (!cls || !name)
        return NULL;
    HOLD_RUNTIME_LOCK();
    Ivar ivar = NULL;
    for (cls = class_realize(cls); cls && !ivar; cls = cls->superclass)
        ivar = find_own_ivar(cls, name);
    return ivar;
}

Ivar class_getClassVariable(Class cls, const char *name) {
    return cls ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned *count) {
    pointer_vector ivars = {0};
    if (cls) {
        HOLD_RUNTIME_LOCK();
        const struct class_ro *ro = class_ro(class_realize(cls));
        for (uint32_t i = 0; i < ivar_count(ro); i++)
            if (ro->ivars->entries[i].offset)
                VECTOR_PUSH(ivars, &ro->ivars->entries[i]);
    }
    return pointer_vector_finish(&ivars, count);
}

const char *ivar_getName(Ivar ivar) {
    return ivar ? ivar->name : NULL;
}

const char *ivar_getTypeEncoding(Ivar ivar) {
    return ivar ? ivar->type : NULL;
}

ptrdiff_t ivar_getOffset(Ivar ivar) {
    return ivar ? *ivar->offset : 0;
}

// Only into a class that is still being built (R71).
BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment_log2,
                   const char *type) {
    if (!cls || alignment_log2 >= 31 || size > INT32_MAX)
        return NO;
    if (name && !*name)
        name = NULL;
    HOLD_RUNTIME_LOCK();
    if ((cls->state & (STATE_UNREGISTERED | STATE_META)) != STATE_UNREGISTERED ||
        (name && find_own_ivar(cls, name)))
        return NO;
    struct class_ro *ro = class_ro(cls);
    size_t start = round_up(ro->instance_size, (size_t)1 << alignment_log2);
    if (start + size > INT32_MAX)
        return NO;
    uint32_t count = ivar_count(ro);
    int32_t *offset = allocate(sizeof(int64_t)); // Code for x86-64 reads all eight bytes.
    *offset = (int32_t)start;
    ro->ivars = reallocate(ro->ivars, sizeof *ro->ivars + (count + 1) * sizeof(struct objc_ivar));
    ro->ivars->header = (struct list_header){sizeof(struct objc_ivar), count + 1};
    ro->ivars->entries[count] = (struct objc_ivar){
        offset, duplicate_string(name), duplicate_string(type ? type : ""), alignment_log2, size};
    ro->instance_size = start + size;
    cls->instance_size = round_up(ro->instance_size, sizeof(void *));
    return YES;
}

void ivars_free(struct class_ro *ro) {
    for (uint32_t i = 0; i < ivar_count(ro); i++) {
        free(ro->ivars->entries[i].offset);
        free((void *)ro->ivars->entries[i].name);
        free((void *)ro->ivars->entries[i].type);
    }
    free(ro->ivars);
    free((void *)ro->ivar_layout);
    free((void *)ro->weak_ivar_layout);
}

const uint8_t *class_getIvarLayout(Class cls) {
    return cls && !class_is_meta(cls) ? class_ensure_ro(class_ensure_realized(cls))->ivar_layout
                                      : NULL;
}

const uint8_t *class_getWeakIvarLayout(Class cls) {
    return cls ? class_ensure_ro(class_ensure_realized(cls))->weak_ivar_layout : NULL;
}

static void set_layout(Class cls, const uint8_t *layout, bool weak) {
    if (!cls)
        return;
    HOLD_RUNTIME_LOCK();
    if (!(cls->state & STATE_UNREGISTERED)) {
        log_line("*** Can't set %sivar layout for already-registered class '%s'",
                 weak ? "weak " : "", class_name(cls));
        return;
    }
    const uint8_t **place = weak ? &class_ro(cls)->weak_ivar_layout : &class_ro(cls)->ivar_layout;
    const uint8_t *old = *place;
    *place = (const uint8_t *)duplicate_string((const char *)layout);
    free((void *)old);
}

void class_setIvarLayout(Class cls, const uint8_t *layout) {
    set_layout(cls, layout, false);
}

void class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
    set_layout(cls, layout, true);
}

// A layout covers the words of one class's ivars. Each byte is a number of words to skip, in its
// high half, and then a number of words that it marks.
struct layout_walk {
    const uint8_t *next_byte;
    size_t offset; // Of the marked word that the walk is at.
    unsigned marked_left;
};

static struct layout_walk walk_layout(const struct class_ro *ro, const uint8_t *layout) {
    return (struct layout_walk){layout, round_up(ro->instance_start, sizeof(id)) - sizeof(id), 0};
}

static bool next_marked_word(struct layout_walk *walk) {
    while (walk->marked_left == 0) {
        if (!walk->next_byte || !*walk->next_byte)
            return false;
        walk->offset += (*walk->next_byte >> 4) * sizeof(id);
        walk->marked_left = *walk->next_byte++ & 0xf;
    }
    walk->offset += sizeof(id);
    walk->marked_left--;
    return true;
}

static bool layout_marks(const struct class_ro *ro, const uint8_t *layout, size_t offset) {
    for (struct layout_walk walk = walk_layout(ro, layout); next_marked_word(&walk);)
        if (walk.offset == offset)
            return true;
    return false;
}

static bool has_layouts(const struct class_ro *ro) {
    return ro->flags & (RO_IS_ARC | RO_HAS_WEAK_WITHOUT_ARC);
}

static enum ownership ownership_of(id object, Ivar ivar) {
    for (Class cls = object_class(object); cls; cls = LOAD_RELAXED(cls->superclass)) {
        const struct class_ro *ro = class_ensure_ro(cls);
        if (!has_layouts(ro) || !ro->ivars || ivar < ro->ivars->entries ||
            ivar >= ro->ivars->entries + ivar_count(ro))
            continue;
        if (layout_marks(ro, ro->ivar_layout, *ivar->offset))
            return OWNERSHIP_STRONG;
        if (layout_marks(ro, ro->weak_ivar_layout, *ivar->offset))
            return OWNERSHIP_WEAK;
        return ro->flags & RO_IS_ARC ? OWNERSHIP_NONE : OWNERSHIP_UNKNOWN;
    }
    return OWNERSHIP_UNKNOWN;
}

static id *place_of(id object, size_t offset) {
    return (id *)((char *)object + offset);
}

void ivars_adopt_copy(id copy, id original) {
    for (Class cls = object_class(original); cls; cls = LOAD_RELAXED(cls->superclass)) {
        const struct class_ro *ro = class_ensure_ro(cls);
        if (!has_layouts(ro))
            continue;
        for (struct layout_walk walk = walk_layout(ro, ro->ivar_layout); next_marked_word(&walk);)
            objc_retain(*place_of(copy, walk.offset));
        for (struct layout_walk walk = walk_layout(ro, ro->weak_ivar_layout);
             next_marked_word(&walk);)
            objc_copyWeak(place_of(copy, walk.offset), place_of(original, walk.offset));
    }
}

id object_getIvar(id object, Ivar ivar) {
    if (!is_in_memory(object) || !ivar)
        return nil;
    id *place = place_of(object, *ivar->offset);
    return ownership_of(object, ivar) == OWNERSHIP_WEAK ? objc_loadWeak(place) : *place;
}

static Ivar set_ivar(id object, Ivar ivar, id value, enum ownership if_unknown) {
    if (!is_in_memory(object) || !ivar)
        return NULL;
    id *place = place_of(object, *ivar->offset);
    enum ownership ownership = ownership_of(object, ivar);
    if (ownership == OWNERSHIP_UNKNOWN)
        ownership = if_unknown;
    if (ownership == OWNERSHIP_WEAK)
        objc_storeWeak(place, value);
    else if (ownership == OWNERSHIP_STRONG)
        objc_storeStrong(place, value);
    else
        *place = value;
    return ivar;
}

static Ivar ivar_named(id object, const char *name) {
    return is_in_memory(object) ? class_getInstanceVariable(object_class(object), name) : NULL;
}

void object_setIvar(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_NONE);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_STRONG);
}

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
    return set_ivar(object, ivar_named(object, name), value, OWNERSHIP_NONE);
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value) {
    return set_ivar(object, ivar_named(object, name), value, OWNERSHIP_STRONG);
}

Ivar object_getInstanceVariable(id object, const char *name, void **value) {
    Ivar ivar = ivar_named(object, name);
    if (value)
        *value = object_getIvar(object, ivar);
    return ivar;
}
