// The zombies of a class Foo belong to the root class _NSZombie_Foo. It starts with no methods, and
// its resolver answers every selector with the report, so no forward handler is involved.
#include "runtime/debug/zombie.h"

#include "runtime/debug/stack.h"
#include "runtime/memory/isa.h"
#include "runtime/support/checker.h"

#include <objc/objc-sync.h>

// On x86-64, a method that returns a structure in memory has its arguments one place along.
static void answer_any_message(void *first, void *second, void *third) {
    bool is_stret = !sel_isMapped(second);
    id zombie = is_stret ? second : first;
    SEL sel = is_stret ? third : second;
    log_line("*** -[%s %s]: message sent to deallocated instance %p",
             object_getClassName(zombie) + strlen(ZOMBIE_PREFIX), sel_getName(sel), (void *)zombie);
    stack_report_current(__builtin_return_address(0));
    halt();
}

static BOOL resolve_any_selector(Class cls, SEL resolver __attribute__((unused)), SEL sel) {
    class_addMethod(cls, sel, (IMP)answer_any_message, "v@:");
    return YES;
}

static void do_nothing(void) {}

static Class create_class(const char *name) {
    Class cls = objc_allocateClassPair(Nil, name, 0), meta = object_class((id)cls);
    class_addMethod(meta, SELECTOR(initialize), do_nothing, "v@:");
    class_addMethod(meta, SELECTOR(resolveInstanceMethod), (IMP)resolve_any_selector, "c@::");
    objc_registerClassPair(cls);
    return cls;
}

static Class zombie_class_for(Class original) {
    const char *original_name = class_getName(original);
    char *name = allocate_unfilled(sizeof ZOMBIE_PREFIX + strlen(original_name));
    stpcpy(stpcpy(name, ZOMBIE_PREFIX), original_name);
    // A look-up by name may call a hook, which is user code: so this is no lock of the runtime's.
    static struct objc_object creation;
    objc_sync_enter(&creation);
    Class cls = objc_lookUpClass(name);
    if (!cls)
        cls = create_class(name);
    objc_sync_exit(&creation);
    free(name);
    return cls;
}

void zombie_make(id object) {
    STORE_RELAXED(ISA_OF(object), (uintptr_t)zombie_class_for(object_class(object)));
    if (option_on(DEALLOCATE_ZOMBIES))
        free(object);
    else
        checker_keep(object);
}
