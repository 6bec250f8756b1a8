// The public functions between classes and their names, and the hooks that they call.
#include "runtime/class/realize.h"
#include "runtime/class/recall.h"
#include "runtime/class/registry.h"
#include "runtime/class/swift.h"
#include "runtime/support/hook.h"

static BOOL find_no_class(const char *name __attribute__((unused)),
                          Class *cls __attribute__((unused))) {
    return NO;
}

static const char *give_no_name(Class cls __attribute__((unused))) {
    return NULL;
}

static objc_hook_getClass class_finder = find_no_class;
static objc_hook_lazyClassNamer class_namer = give_no_name;

// The names that this thread is asking the hook about, so that it may look them up in turn.
static __thread struct question {
    const char *name;
    struct question *outer;
} * questions;

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous) {
    CHAIN_HOOK(class_finder, hook, previous);
}

void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer hook,
                                 objc_hook_lazyClassNamer *previous) {
    CHAIN_HOOK(class_namer, hook, previous);
}

static Class find_by_swift_name(const char *name) {
    char *mangled = swift_mangle(name, 'C');
    Class cls = mangled ? class_named(mangled) : Nil;
    free(mangled);
    return cls ? class_realize(cls) : Nil;
}

NOINLINE static Class find_and_realize(const char *text) {
    struct hashed_name name = hash_text(text);
    HOLD_RUNTIME_LOCK();
    Class cls = class_with_name(&name);
    if (!cls)
        return find_by_swift_name(text);
    cls = class_realize(cls);
    recall_note(&name, cls);
    return cls;
}

static void end_question(const struct question *question) {
    questions = question->outer;
}

NOINLINE static Class ask_hook(const char *name) {
    for (const struct question *each = questions; each; each = each->outer)
        if (strcmp(each->name, name) == 0)
            return Nil;
    __attribute__((cleanup(end_question))) struct question question = {name, questions};
    questions = &question;
    ASSERT_NO_LOCKS();
    Class cls = Nil;
    return LOAD_ACQUIRE(class_finder)(name, &cls) && cls ? class_ensure_realized(cls) : Nil;
}

Class objc_lookUpClass(const char *name) {
    if (!name)
        return Nil;
    Class cls = recall_class(name);
    if (UNLIKELY(!cls))
        cls = find_and_realize(name);
    return cls ? cls : ask_hook(name);
}

Class objc_getClass(const char *name) {
    return objc_lookUpClass(name);
}

Class objc_getRequiredClass(const char *name) {
    Class cls = objc_lookUpClass(name);
    if (!cls)
        fatal("link error: class '%s' not found.", name);
    return cls;
}

Class objc_getMetaClass(const char *name) {
    Class cls = objc_lookUpClass(name);
    if (!cls && name)
        log_line("class `%s' not linked into application", name);
    return cls ? cls->isa : Nil;
}

// Swift may leave a class unnamed until someone asks. Its metaclass then points back at it.
static void name_lazily(Class cls) {
    if (class_is_meta(cls))
        cls = class_is_realized(cls) ? class_rw(cls)->owner
                                     : (Class)class_ensure_ro(cls)->ivar_layout;
    ASSERT_NO_LOCKS();
    const char *name = LOAD_ACQUIRE(class_namer)(cls);
    if (!name)
        fatal("Lazily named class %p wasn't named by lazy name handler", (void *)cls);
    HOLD_RUNTIME_LOCK();
    if (!class_ro(cls)->name) {
        STORE_RELEASE(class_ro(cls)->name, name);
        class_add_name(cls);
    }
    STORE_RELEASE(class_ro(cls->isa)->name, class_ro(cls)->name);
}

static const char *display_name(Class cls) {
    HOLD_RUNTIME_LOCK();
    if (class_is_realized(cls)) {
        struct class_rwe *rwe = class_extend(cls); // R12
        if (!rwe->display_name)
            rwe->display_name = swift_demangle(class_name(cls), 'C');
        return rwe->display_name ? rwe->display_name : class_name(cls);
    }
    // With no rwe to keep it in, the name is interned, since the class must stay unrealized (R8).
    char *demangled = swift_demangle(class_name(cls), 'C');
    const char *name = demangled ? (const char *)sel_registerName(demangled) : class_name(cls);
    free(demangled);
    return name;
}

const char *class_getName(Class cls) {
    if (!cls)
        return "nil";
    if (UNLIKELY(!class_ro_name(cls)))
        name_lazily(cls);
    return class_is_swift(cls) || class_is_meta(cls) ? display_name(cls) : class_name(cls);
}
