// The tree of realized classes, and the lists attached to each.
#include "runtime/class/class.h"

#include "runtime/class/method_list.h"
#include "runtime/class/property.h"
#include "runtime/support/bump.h"

#include <quince/introspect.h>

_Static_assert(sizeof(struct objc_class) == sizeof(struct compiled_class), "a class is five words");

Class first_root_class;

// They come from blocks that are never freed, as malloc would cost more than the rest of
// realization. A free one leads to the next.
union pooled_rw {
    struct class_rw rw;
    union pooled_rw *next_free;
};

_Static_assert(sizeof(union pooled_rw) % (DATA_RW_BITS + 1) == 0, "each rw is aligned");

static struct bump rw_memory;
static union pooled_rw *first_free_rw;

struct class_rw *rw_allocate(void) {
    ASSERT_RUNTIME_LOCKED();
    union pooled_rw *reused = first_free_rw;
    if (!reused)
        return bump_take(&rw_memory, sizeof *reused);
    first_free_rw = reused->next_free;
    return &reused->rw;
}

void rw_free(struct class_rw *rw) {
    ASSERT_RUNTIME_LOCKED();
    union pooled_rw *pooled = (union pooled_rw *)rw;
    *rw = (struct class_rw){0};
    pooled->next_free = first_free_rw;
    first_free_rw = pooled;
}

struct class_rwe *class_extend(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    struct class_rw *rw = class_rw(cls);
    if (!rw->rwe) {
        rw->rwe = allocate(sizeof *rw->rwe);
        rw->rwe->version = cls->state & STATE_META ? METACLASS_VERSION : 0;
    }
    return rw->rwe;
}

void class_attach(Class cls, enum list_kind kind, void *list, const struct image *image) {
    struct class_rwe *rwe = class_extend(cls);
    VECTOR_PUSH(rwe->attached[kind], (struct attachment){list, image});
}

static void free_owned_list(enum list_kind kind, void *list) {
    if (kind == METHOD_LISTS)
        method_list_discard(list);
    else if (kind == PROPERTY_LISTS)
        property_list_free(list);
    else
        free(list);
}

void class_detach(Class cls,
                  bool (*should_go)(enum list_kind, const struct attachment *, const void *context),
                  const void *context) {
    ASSERT_RUNTIME_LOCKED();
    struct class_rwe *rwe = class_rw(cls)->rwe;
    for (enum list_kind kind = 0; rwe && kind < LIST_KIND_COUNT; kind++) {
        struct attachment *items = rwe->attached[kind].items;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < rwe->attached[kind].count; i++) {
            if (!should_go(kind, &items[i], context))
                items[kept++] = items[i];
            else if (!items[i].image)
                free_owned_list(kind, items[i].list);
        }
        if (kind == METHOD_LISTS && kept < rwe->attached[kind].count) {
            table_clear(&rwe->method_index);
            rwe->indexed = 0;
        }
        rwe->attached[kind].count = kept;
    }
}

static Class *first_of_siblings(Class cls) {
    return cls->superclass ? &class_rw(cls->superclass)->first_subclass : &first_root_class;
}

void class_link_to_superclass(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    Class *first = first_of_siblings(cls);
    class_rw(cls)->previous_sibling = Nil;
    class_rw(cls)->next_sibling = *first;
    if (*first)
        class_rw(*first)->previous_sibling = cls;
    *first = cls;
}

void class_unlink_from_superclass(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    Class previous = class_rw(cls)->previous_sibling, next = class_rw(cls)->next_sibling;
    *(previous ? &class_rw(previous)->next_sibling : first_of_siblings(cls)) = next;
    if (next)
        class_rw(next)->previous_sibling = previous;
}

Class class_tree_next(Class cls, Class top, bool descend) {
    ASSERT_RUNTIME_LOCKED();
    if (descend && class_rw(cls)->first_subclass)
        return class_rw(cls)->first_subclass;
    for (; cls != top; cls = cls->superclass)
        if (class_rw(cls)->next_sibling)
            return class_rw(cls)->next_sibling;
    return Nil;
}

void class_fail_on_cycle(Class cls) {
    fatal("class %s (%p) is in a superclass cycle, or has more than %d ancestors", class_name(cls),
          (void *)cls, MAX_CLASS_DEPTH);
}

unsigned quince_classState(Class cls) {
    HOLD_RUNTIME_LOCK();
    if (!cls || class_is_stub(cls) || !class_is_realized(cls))
        return 0;
    return QUINCE_CLASS_REALIZED | (class_rw(cls)->rwe ? QUINCE_CLASS_EXTENDED : 0) |
           (class_is_initialized(cls) ? QUINCE_CLASS_INITIALIZED : 0);
}
