// The references by which one object keeps another alive, for tools that look for cycles.
#include "runtime/class/realize.h"
#include "runtime/language/block.h"
#include "runtime/memory/association.h"
#include "runtime/memory/isa.h"

#include <quince/diagnose.h>

struct visitor {
    quince_reference_visitor visit;
    void *context;
};

static void visit_place(const struct visitor *visitor, enum quince_reference_kind kind,
                        const char *ivar, const void *place) {
    struct quince_reference reference = {
        .kind = kind, .target = *(const id *)place, .ivar = ivar, .place = place};
    if (reference.target)
        visitor->visit(&reference, visitor->context);
}

// ---- Ivars

// An ivar that is an array or a structure has several words.
static const char *name_of_ivar_around(const struct class_ro *ro, size_t offset) {
    for (uint32_t i = 0; ro->ivars && i < ro->ivars->header.count; i++) {
        const struct objc_ivar *ivar = &ro->ivars->entries[i];
        if (ivar->offset && offset - *ivar->offset < ivar->size)
            return ivar->name;
    }
    return "?";
}

// Each byte of a layout is a number of words to skip, and then a number of strong ones.
static void visit_arc_ivars(const struct visitor *visitor, id object, const struct class_ro *ro) {
    size_t offset = round_up(ro->instance_start, sizeof(id));
    for (const uint8_t *byte = ro->ivar_layout; byte && *byte; byte++) {
        offset += (*byte >> 4) * sizeof(id);
        for (int strong = *byte & 0xf; strong > 0; strong--, offset += sizeof(id))
            visit_place(visitor, QUINCE_REFERENCE_IVAR, name_of_ivar_around(ro, offset),
                        (char *)object + offset);
    }
}

static bool has_attribute(objc_property_t property, const char *name) {
    char *value = property_copyAttributeValue(property, name);
    bool is_present = value != NULL;
    free(value);
    return is_present;
}

// Without ARC, only a property says that an ivar is owned.
static void visit_manual_ivars(const struct visitor *visitor, id object, Class cls) {
    objc_property_t *properties = class_copyPropertyList(cls, NULL);
    for (objc_property_t *property = properties; property && *property; property++) {
        if (!has_attribute(*property, "&") && !has_attribute(*property, "C"))
            continue;
        char *name = property_copyAttributeValue(*property, "V");
        Ivar ivar = class_getInstanceVariable(cls, name);
        free(name);
        if (ivar)
            visit_place(visitor, QUINCE_REFERENCE_MANUAL_IVAR, ivar_getName(ivar),
                        (char *)object + ivar_getOffset(ivar));
    }
    free(properties);
}

static void visit_ivars(const struct visitor *visitor, id object) {
    for (Class cls = class_ensure_realized(object_class(object)); cls;
         cls = LOAD_RELAXED(cls->superclass)) {
        const struct class_ro *ro = class_ensure_ro(cls);
        if (ro->flags & RO_IS_ARC)
            visit_arc_ivars(visitor, object, ro);
        else if (ro->ivars)
            visit_manual_ivars(visitor, object, cls);
    }
}

// ---- Blocks
//
// A block's layout says what follows its header, and a __block variable's what its value is. A
// small one stands in the place of the pointer, as three digits: so many strong words, then so many
// __block variables, then so many weak words. A larger one is a string of instructions.

enum { FIRST_LAYOUT_POINTER = 0x1000 };

// The high half of an instruction. Its low half is a count, less one.
enum layout_operation { LAYOUT_BYTES = 1, LAYOUT_WORDS, LAYOUT_STRONG, LAYOUT_VARIABLES };

static void visit_variable(const struct visitor *visitor, const struct block_variable *variable);

// Returns the place after the words.
// NOLINTNEXTLINE(misc-no-recursion): a __block variable holds no further ones.
static const char *visit_words(const struct visitor *visitor, enum quince_reference_kind kind,
                               const char *place, enum layout_operation operation, size_t count) {
    for (; count > 0; count--, place += sizeof(id)) {
        if (operation == LAYOUT_STRONG)
            visit_place(visitor, kind, NULL, place);
        else if (operation == LAYOUT_VARIABLES)
            visit_variable(visitor, *(struct block_variable *const *)place);
    }
    return place;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void visit_layout(const struct visitor *visitor, enum quince_reference_kind kind,
                         const char *place, const uint8_t *layout) {
    uintptr_t digits = (uintptr_t)layout;
    if (digits < FIRST_LAYOUT_POINTER) {
        place = visit_words(visitor, kind, place, LAYOUT_STRONG, digits >> 8);
        visit_words(visitor, kind, place, LAYOUT_VARIABLES, digits >> 4 & 0xf);
        return;
    }
    for (; *layout; layout++) {
        enum layout_operation operation = *layout >> 4;
        size_t count = (*layout & 0xf) + 1;
        if (operation == LAYOUT_BYTES)
            place += count;
        else
            place = visit_words(visitor, kind, place, operation, count);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void visit_variable(const struct visitor *visitor, const struct block_variable *variable) {
    variable = variable->forwarding;
    const uint8_t *const *rest = block_variable_rest(variable);
    uint32_t ownership = variable->flags & VARIABLE_OWNERSHIP_MASK;
    if (ownership == VARIABLE_IS_STRONG)
        visit_place(visitor, QUINCE_REFERENCE_BLOCK_VARIABLE, NULL, rest);
    else if (ownership == VARIABLE_HAS_LAYOUT)
        visit_layout(visitor, QUINCE_REFERENCE_BLOCK_VARIABLE, (const char *)(rest + 1), *rest);
}

static void visit_captures(const struct visitor *visitor, const struct block *block) {
    if (block->flags & BLOCK_HAS_LAYOUT)
        visit_layout(visitor, QUINCE_REFERENCE_CAPTURE, (const char *)(block + 1),
                     (const uint8_t *)block_descriptor_rest(block)[1]);
}

const void *quince_getBlockCode(id block) {
    return block ? ((const struct block *)block)->invoke : NULL;
}

// ---- Any object

static void visit_association(const void *key, id value, void *context) {
    const struct visitor *visitor = context;
    struct quince_reference reference = {
        .kind = QUINCE_REFERENCE_ASSOCIATION, .target = value, .key = key};
    visitor->visit(&reference, visitor->context);
}

void quince_visitReferences(id object, quince_reference_visitor visit, void *context) {
    struct visitor visitor = {visit, context};
    if (object_class(object) == (Class)_NSConcreteMallocBlock)
        visit_captures(&visitor, (const struct block *)object);
    else if (is_in_memory(object) && !object_isClass(object))
        visit_ivars(&visitor, object);
    associations_visit_owned(object, visit_association, &visitor);
}
