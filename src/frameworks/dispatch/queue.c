// Making queues, asking about them, and giving them work to run later.
#include "queue.h"

#include <stdlib.h>

// ---- Global queues. Programs compare these labels, so they are Apple's.

#define GLOBAL_QUEUE(name, class)                                    \
    {                                                                \
        .object = {.isa = &queue_global_class, .kind = KIND_GLOBAL}, \
        .label = "com.apple.root." name "-qos", .qos = (class)       \
    }

struct dispatch_queue_s global_queues[] = {
    GLOBAL_QUEUE("user-interactive", QOS_CLASS_USER_INTERACTIVE),
    GLOBAL_QUEUE("user-initiated", QOS_CLASS_USER_INITIATED),
    GLOBAL_QUEUE("default", QOS_CLASS_DEFAULT),
    GLOBAL_QUEUE("utility", QOS_CLASS_UTILITY),
    GLOBAL_QUEUE("background", QOS_CLASS_BACKGROUND),
};

dispatch_queue_t global_queue_of(qos_class_t qos) {
    for (int i = 0; i < GLOBAL_QUEUE_COUNT; i++)
        if (global_queues[i].qos == qos)
            return &global_queues[i];
    return NULL;
}

bool qos_is_valid(qos_class_t qos, int relative_priority) {
    return (qos == QOS_CLASS_UNSPECIFIED || global_queue_of(qos)) && relative_priority <= 0 &&
           relative_priority >= QOS_MIN_RELATIVE_PRIORITY;
}

dispatch_queue_global_t dispatch_get_global_queue(intptr_t identifier, uintptr_t flags) {
    // Apple's one flag asks for more threads than cores, which blocked work gets here anyway.
    enum { OVERCOMMIT = 2 };
    if (flags & ~OVERCOMMIT)
        return NULL;
    switch (identifier) {
    case DISPATCH_QUEUE_PRIORITY_HIGH:
        return global_queue_of(QOS_CLASS_USER_INITIATED);
    case DISPATCH_QUEUE_PRIORITY_DEFAULT:
        return DEFAULT_QUEUE;
    case DISPATCH_QUEUE_PRIORITY_LOW:
        return global_queue_of(QOS_CLASS_UTILITY);
    case DISPATCH_QUEUE_PRIORITY_BACKGROUND:
        return global_queue_of(QOS_CLASS_BACKGROUND);
    default:
        return identifier == (qos_class_t)identifier ? global_queue_of(identifier) : NULL;
    }
}

// ---- Attributes. There is one static object for each combination, filled in when first asked for.

struct settings {
    bool is_concurrent, is_inactive;
    qos_class_t qos;
    int relative_priority;
};

struct dispatch_queue_attr_s {
    Class isa;
    enum object_kind kind;
    struct settings settings;
    dispatch_once_t filled;
};

static struct settings settings_of(dispatch_queue_attr_t attributes) {
    return attributes ? attributes->settings : (struct settings){0};
}

static dispatch_queue_attr_t attributes_for(struct settings settings) {
    static struct dispatch_queue_attr_s all[1 - QOS_MIN_RELATIVE_PRIORITY][GLOBAL_QUEUE_COUNT + 1]
                                           [2][2];
    ptrdiff_t rank =
        settings.qos ? global_queue_of(settings.qos) - global_queues : GLOBAL_QUEUE_COUNT;
    dispatch_queue_attr_t attributes =
        &all[-settings.relative_priority][rank][settings.is_inactive][settings.is_concurrent];
    dispatch_once(&attributes->filled, ^{
        attributes->isa = &queue_attr_class;
        attributes->kind = KIND_ATTRIBUTES;
        attributes->settings = settings;
    });
    return attributes;
}

dispatch_queue_attr_t _dispatch_queue_attr_make_concurrent(void) {
    return attributes_for((struct settings){.is_concurrent = true});
}

dispatch_queue_attr_t
dispatch_queue_attr_make_initially_inactive(dispatch_queue_attr_t attributes) {
    struct settings settings = settings_of(attributes);
    settings.is_inactive = true;
    return attributes_for(settings);
}

dispatch_queue_attr_t dispatch_queue_attr_make_with_qos_class(dispatch_queue_attr_t attributes,
                                                              dispatch_qos_class_t qos,
                                                              int relative_priority) {
    if (!qos_is_valid(qos, relative_priority))
        return attributes;
    struct settings settings = settings_of(attributes);
    settings.qos = qos;
    settings.relative_priority = relative_priority;
    return attributes_for(settings);
}

dispatch_queue_attr_t
dispatch_queue_attr_make_with_autorelease_frequency(dispatch_queue_attr_t attributes,
                                                    dispatch_autorelease_frequency_t frequency) {
    (void)frequency;
    return attributes_for(settings_of(attributes));
}

// ---- Queues that the program makes

dispatch_queue_t dispatch_queue_create_with_target(const char *label,
                                                   dispatch_queue_attr_t attributes,
                                                   dispatch_queue_t target) {
    struct settings settings = settings_of(attributes);
    if (!label)
        label = "";
    size_t label_size = strlen(label) + 1, size = sizeof(struct dispatch_queue_s) + label_size;
    dispatch_queue_t queue = settings.is_concurrent
                                 ? object_create(&queue_concurrent_class, KIND_CONCURRENT, size)
                                 : object_create(&queue_serial_class, KIND_SERIAL, size);
    queue->label = memcpy(queue + 1, label, label_size);
    queue->qos = settings.qos;
    queue->relative_priority = settings.relative_priority;
    queue->holds = settings.is_inactive ? HOLD_INACTIVE : 0;
    if (!target)
        target = global_queue_of(settings.qos);
    if (target)
        object_replace_target(&queue->object, target);
    return queue;
}

dispatch_queue_t dispatch_queue_create(const char *label, dispatch_queue_attr_t attributes) {
    return dispatch_queue_create_with_target(label, attributes, NULL);
}

void queue_end(dispatch_queue_t queue) {
    specifics_end(queue);
    object_free(&queue->object);
}

dispatch_queue_t queue_root(dispatch_queue_t queue) {
    for (dispatch_queue_t target; (target = queue_target(queue));)
        queue = target;
    return queue;
}

const char *dispatch_queue_get_label(dispatch_queue_t queue) {
    return (queue ? queue : dispatch_get_current_queue())->label;
}

dispatch_qos_class_t dispatch_queue_get_qos_class(dispatch_queue_t queue, int *relative_priority) {
    if (relative_priority)
        *relative_priority = queue->relative_priority;
    return queue->qos;
}

// ---- Work to run later

static void submit_barrier(dispatch_queue_t queue, struct work *work) {
    work->flags |= WORK_IS_BARRIER;
    queue_submit(queue, work);
}

void dispatch_async(dispatch_queue_t queue, dispatch_block_t block) {
    queue_submit(queue, work_of_block(block));
}

void dispatch_async_f(dispatch_queue_t queue, void *context, dispatch_function_t function) {
    queue_submit(queue, work_of_function(context, function));
}

void dispatch_barrier_async(dispatch_queue_t queue, dispatch_block_t block) {
    submit_barrier(queue, work_of_block(block));
}

void dispatch_barrier_async_f(dispatch_queue_t queue, void *context, dispatch_function_t function) {
    submit_barrier(queue, work_of_function(context, function));
}
