// A class is "initializing" from before its +initialize starts until that has ended and its
// superclass is initialized. Meanwhile nothing enters its caches (R38), so every other thread's
// message misses, arrives here, and waits.
#include "runtime/class/initialize.h"

#include "runtime/class/method_list.h"
#include "runtime/class/realize.h"
#include "runtime/class/shortcuts.h"
#include "runtime/image/observer.h"
#include "runtime/support/trace.h"

// Added to a thread's address: +initialize has ended, and the class waits for its superclass.
#define HAS_ENDED 1

static struct table initializers; // From an initializing metaclass to its thread.
static observer_list observers;
static bool is_child_of_threads, was_threaded_at_fork;

#define LOG_INITIALIZE(format, cls)                                                      \
    LOG_IF(PRINT_INITIALIZE_METHODS, "INITIALIZE: thread %p: " format, current_thread(), \
           class_name(cls))

static bool has_ended(Class meta) {
    return (uintptr_t)table_get(&initializers, meta) & HAS_ENDED;
}

static bool is_mine(Class meta) {
    return ((uintptr_t)table_get(&initializers, meta) & ~HAS_ENDED) == (uintptr_t)current_thread();
}

// Opens the class to all threads, and with it the subclasses that were waiting for it (R37).
static void open_class(Class cls) {
    table_take(&initializers, cls->isa);
    shortcuts_grant(cls);
    shortcuts_grant(cls->isa);
    class_change_state(cls->isa, STATE_INITIALIZED, STATE_INITIALIZING);
    LOG_INITIALIZE("%s is fully +initialized", cls);
    if (initializers.count == 0)
        return;
    for (Class sub = class_rw(cls)->first_subclass; sub; sub = class_rw(sub)->next_sibling)
        if (!(sub->state & STATE_META) && sub->isa->state & STATE_INITIALIZING &&
            has_ended(sub->isa))
            open_class(sub);
}

static void finish(Class cls) {
    if (cls->superclass && cls->superclass->isa->state & STATE_INITIALIZING) {
        table_set(&initializers, cls->isa, (char *)current_thread() + HAS_ENDED);
        return;
    }
    open_class(cls);
    runtime_wake_all();
}

// After an exception the class counts as initialized all the same (R39).
static void finish_after_exception(const Class *cls) {
    if (!*cls)
        return;
    LOG_INITIALIZE("+[%s initialize] threw an exception", *cls);
    HOLD_RUNTIME_LOCK();
    finish(*cls);
}

static void call_initialize(Class cls) {
    __attribute__((cleanup(finish_after_exception))) Class unfinished = cls;
    // Later observers see this class when they register, as it is initializing by now.
    for (uint32_t i = 0, count = observers.count; i < count; i++) {
        struct observer observer = observers.items[i];
        runtime_unlock();
        if (observer.function)
            ((_objc_func_willInitializeClass)observer.function)(observer.context, cls);
        runtime_lock();
    }
    LOG_INITIALIZE("calling +[%s initialize]", cls);
    TRACE_SCOPE(TRACE_INITIALIZE, "", "+[", class_name(cls), " initialize]");
    // It is an ordinary message (R35), but the lock is at hand, so the look-up is done here.
    Method method = class_find_method(cls->isa, SELECTOR(initialize));
    IMP imp = method ? method->imp : (IMP)objc_msgSend;
    runtime_unlock();
    ASSERT_NO_LOCKS();
    ((void (*)(Class, SEL))imp)(cls, SELECTOR(initialize));
    runtime_lock();
    LOG_INITIALIZE("finished +[%s initialize]", cls);
    unfinished = Nil;
}

// A place for a breakpoint, which stops only in the child that is about to be refused.
NOINLINE static void objc_initializeAfterForkError(Class cls) {
    __asm__ volatile("" : : "r"(cls));
}

// Other threads of the parent may have held locks that any +initialize could need (R40).
static void initialize_after_fork(Class cls) {
    Class root = cls;
    while (root->superclass)
        root = root->superclass;
    Method own = class_find_method(cls->isa, SELECTOR(initialize));
    Method roots = class_find_method(root->isa, SELECTOR(initialize));
    if (own == roots || (own && roots && own->imp == roots->imp)) {
        finish(cls);
        return;
    }
#define FORK_HAZARD \
    "+[%s initialize] may have been in progress in another thread when fork() was called."
    log_line(FORK_HAZARD, class_name(cls));
    objc_initializeAfterForkError(cls);
    fatal(FORK_HAZARD
          " We cannot safely call it or ignore it in the fork() child process. "
          "Crashing instead. Set a breakpoint on objc_initializeAfterForkError to debug.",
          class_name(cls));
}

// In a fork's child this stands for every thread that did not come along.
static const long lost_thread;

// The initializing thread itself passes (R36).
static void await_other_thread(Class cls) {
    while (cls->isa->state & STATE_INITIALIZING && !is_mine(cls->isa)) {
        if (table_get(&initializers, cls->isa) == &lost_thread)
            initialize_after_fork(cls);
        else
            runtime_wait();
    }
}

void class_initialize(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    if (cls->state & STATE_META)
        cls = class_rw(cls)->owner;
    Class meta = cls->isa;
    if (meta->state & STATE_INITIALIZED)
        return;
    if (cls->superclass)
        class_initialize(cls->superclass);
    if (meta->state & (STATE_INITIALIZING | STATE_INITIALIZED)) {
        await_other_thread(cls);
        return;
    }
    table_add(&initializers, meta, current_thread());
    class_change_state(meta, STATE_INITIALIZING, 0);
    if (is_child_of_threads) {
        initialize_after_fork(cls);
        return;
    }
    call_initialize(cls);
    finish(cls);
}

Class class_ensure_initialized(Class cls) {
    if (LIKELY(class_is_realized(cls) && class_is_initialized(cls)))
        return cls;
    runtime_lock();
    cls = class_realize(cls);
    class_initialize(cls);
    runtime_unlock();
    return cls;
}

void _objc_addWillInitializeClassFunc(_objc_func_willInitializeClass function, void *context) {
    VECTOR(Class) started = {0};
    runtime_lock();
    FOR_EACH_REALIZED (cls)
        if (!(cls->state & STATE_META) &&
            cls->isa->state & (STATE_INITIALIZING | STATE_INITIALIZED))
            VECTOR_PUSH(started, cls);
    VECTOR_PUSH(observers, (struct observer){function, context});
    runtime_unlock();
    for (uint32_t i = 0; i < started.count; i++)
        function(context, started.items[i]);
    free(started.items);
}

void initialize_forget_observers(const struct image *image) {
    observers_forget(&observers, image);
}

void initialize_at_fork(enum fork_phase phase) {
    if (phase == BEFORE_FORK)
        was_threaded_at_fork = !__libc_single_threaded;
    if (phase != AFTER_FORK_IN_CHILD)
        return;
    is_child_of_threads |= was_threaded_at_fork && !option_on(DISABLE_INITIALIZE_FORK_SAFETY);
    FOR_EACH_ENTRY (entry, &initializers)
        if (!is_mine((Class)entry->key))
            entry->value = (char *)&lost_thread + has_ended((Class)entry->key);
}
