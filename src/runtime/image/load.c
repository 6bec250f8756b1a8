// One thread at a time, the runner, calls +load methods. Whoever queues more while it is at work
// leaves them to it: a +load that calls dlopen (R31), and also another thread's dlopen. That thread
// holds the loader's lock, which a +load running at launch may need, so it must not wait. The
// launching thread does wait: if another is the runner, that one has the loader's lock.
#include "runtime/image/load.h"

#include "runtime/class/method_list.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/support/trace.h"

struct pending_load {
    Class cls;
    const char *category; // Null for the class's own.
    IMP imp;              // Taken when queued (R29). Null once cancelled.
    const struct image *image;
};

struct queue {
    VECTOR(struct pending_load) loads;
    uint32_t called;
};

// All under the runtime lock.
static struct queue class_queue, category_queue;
static void *runner, *launching_thread;

static IMP load_method_in(struct method_list *list) {
    Method method = method_list_find_name(list, "load");
    return method ? method->imp : NULL;
}

// Superclasses go ahead (R27).
static void queue_class(Class cls) {
    if (!cls || cls->state & STATE_LOAD_QUEUED)
        return;
    queue_class(cls->superclass);
    class_change_state(cls, STATE_LOAD_QUEUED, 0);
    IMP imp = load_method_in(class_own_methods(cls->isa));
    if (!imp)
        return;
    LOG_IF(PRINT_LOAD_METHODS, "LOAD: class '%s' scheduled for +load", class_name(cls));
    VECTOR_PUSH(class_queue.loads, (struct pending_load){cls, NULL, imp, image_of_class(cls)});
}

static void queue_category(struct category *category, const struct image *image) {
    Class cls = class_resolve(category->cls);
    if (!cls)
        return; // R22
    if (class_is_stub(cls) || cls->data & CLASS_IS_SWIFT_STABLE)
        fatal("Category %s on Swift class %s has +load method. Swift class extensions and "
              "categories on Swift classes are not allowed to have +load methods.",
              category->name, class_is_stub(cls) ? "<stub>" : class_name(cls));
    class_realize_now(cls);
    category->class_methods = method_list_usable(category_expanded(category)->class_methods);
    IMP imp = load_method_in(category->class_methods);
    if (!imp)
        return;
    LOG_IF(PRINT_LOAD_METHODS, "LOAD: category '%s(%s)' scheduled for +load", class_name(cls),
           category->name);
    VECTOR_PUSH(category_queue.loads, (struct pending_load){cls, category->name, imp, image});
}

// Each image gets here in its own turn, from its first constructor (R26).
static void queue_image(const struct image *image) {
    for (size_t i = 0; i < image_count(image, SECTION_NONLAZY_CLASSES); i++)
        queue_class(class_resolve(image_class(image, SECTION_NONLAZY_CLASSES, i)));
    struct category **categories = image_section(image, SECTION_NONLAZY_CATEGORIES);
    for (size_t i = 0; i < image_count(image, SECTION_NONLAZY_CATEGORIES); i++)
        queue_category(categories[i], image);
}

// Through its pointer, so it is not inherited and sends no +initialize (R28); with no lock (R32).
static void call_load(struct pending_load load) {
    if (load.category)
        LOG_IF(PRINT_LOAD_METHODS, "LOAD: +[%s(%s) load]\n", class_name(load.cls), load.category);
    else
        LOG_IF(PRINT_LOAD_METHODS, "LOAD: +[%s load]\n", class_name(load.cls));
    TRACE_SCOPE(TRACE_LOAD, load.image ? load.image->path : "", "+[", class_name(load.cls),
                load.category ? "(" : "", load.category ? load.category : "",
                load.category ? ") load]" : " load]");
    runtime_unlock();
    ASSERT_NO_LOCKS();
    ((void (*)(Class, SEL))load.imp)(load.cls, SELECTOR(load));
    runtime_lock();
}

static bool is_empty(const struct queue *queue) {
    return queue->loads.count == 0;
}

// Calls those that are queued now. Any that they queue in turn belong to the next batch.
static void call_batch(struct queue *queue) {
    for (uint32_t end = queue->loads.count; queue->called < end;) {
        struct pending_load load = queue->loads.items[queue->called++];
        if (load.imp)
            call_load(load);
    }
    if (queue->called == queue->loads.count)
        queue->called = queue->loads.count = 0;
}

static bool has_work(void) {
    return !is_empty(&class_queue) || !is_empty(&category_queue);
}

// Every queued class goes before the next batch of categories (R31), inside one pool (R30).
static void run_queues(void) {
    runtime_unlock();
    void *pool = objc_autoreleasePoolPush();
    runtime_lock();
    while (has_work())
        call_batch(is_empty(&class_queue) ? &category_queue : &class_queue);
    runtime_unlock();
    objc_autoreleasePoolPop(pool);
    runtime_lock();
}

void loads_start(void) {
    launching_thread = current_thread();
}

void loads_run(const struct image *image) {
    TRACE_SCOPE(TRACE_TURN, image->path, "");
    void *self = current_thread();
    runtime_lock();
    while (runner && runner != self && self == launching_thread)
        runtime_wait();
    queue_image(image);
    if (!runner) {
        runner = self;
        while (has_work()) // A dealloc in the pool may have queued more.
            run_queues();
        runner = NULL;
        runtime_wake_all();
    }
    runtime_unlock();
}

static void cancel_in(struct queue *queue, const struct image *image) {
    for (uint32_t i = queue->called; i < queue->loads.count; i++)
        if (queue->loads.items[i].image == image)
            queue->loads.items[i].imp = NULL;
}

void loads_cancel(const struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    cancel_in(&class_queue, image);
    cancel_in(&category_queue, image);
}

void loads_at_fork(enum fork_phase phase) {
    if (phase == AFTER_FORK_IN_CHILD && runner != current_thread())
        runner = NULL;
}
