// Which queue the caller is on, and the values that queues hold by key.
#include "queue.h"

#include <pthread.h>
#include <stdlib.h>

bool is_main_thread(void) {
    static _Thread_local enum { UNKNOWN, MAIN, OTHER } thread;
    if (thread == UNKNOWN)
        thread = gettid() == getpid() ? MAIN : OTHER;
    return thread == MAIN;
}

dispatch_queue_t dispatch_get_current_queue(void) {
    if (!current_frame)
        return is_main_thread() ? &main_queue : DEFAULT_QUEUE;
    dispatch_queue_t queue = current_frame->queue;
    return queue->object.kind == KIND_SOURCE ? queue_target(queue) : queue;
}

qos_class_t qos_class_self(void) {
    dispatch_queue_t queue = dispatch_get_current_queue();
    while (queue->qos == QOS_CLASS_UNSPECIFIED)
        queue = queue_target(queue);
    return queue->qos;
}

qos_class_t qos_class_main(void) {
    return main_queue.qos;
}

bool is_running_on(dispatch_queue_t queue, bool alone) {
    if (queue == &main_queue)
        return is_main_thread();
    for (const struct frame *frame = current_frame; frame; frame = frame->outer) {
        if (frame->queue == queue && (frame->is_barrier || !alone))
            return true;
        for (dispatch_queue_t above = frame->queue; (above = queue_target(above));)
            if (above == queue && (queue->object.kind == KIND_SERIAL || !alone))
                return true;
    }
    return false;
}

void dispatch_assert_queue(dispatch_queue_t queue) {
    if (!is_running_on(queue, false))
        crash("this code was expected to run on the queue '%s'", queue->label);
}

void dispatch_assert_queue_barrier(dispatch_queue_t queue) {
    if (!is_running_on(queue, true))
        crash("this code was expected to run as a barrier on the queue '%s'", queue->label);
}

void dispatch_assert_queue_not(dispatch_queue_t queue) {
    if (is_running_on(queue, false))
        crash("this code was expected not to run on the queue '%s'", queue->label);
}

// ---- Specifics. A queue keeps each key that it has ever had, so that readers need no lock.

struct specific {
    struct specific *next;
    const void *key;
    void *value;
    dispatch_function_t destructor;
};

static pthread_mutex_t writers_lock = PTHREAD_MUTEX_INITIALIZER;

static struct specific *find_specific(dispatch_queue_t queue, const void *key) {
    struct specific *specific = __atomic_load_n(&queue->specifics, __ATOMIC_ACQUIRE);
    while (specific && specific->key != key)
        specific = specific->next;
    return specific;
}

static void destroy_value(const struct specific *specific) {
    if (specific->value && specific->destructor)
        dispatch_async_f(DEFAULT_QUEUE, specific->value, specific->destructor);
}

void dispatch_queue_set_specific(dispatch_queue_t queue, const void *key, void *value,
                                 dispatch_function_t destructor) {
    if (!key)
        return;
    pthread_mutex_lock(&writers_lock);
    struct specific *specific = find_specific(queue, key);
    if (!specific) {
        specific = allocated(malloc(sizeof *specific));
        *specific = (struct specific){.next = queue->specifics, .key = key};
        __atomic_store_n(&queue->specifics, specific, __ATOMIC_RELEASE);
    }
    struct specific replaced = *specific;
    __atomic_store_n(&specific->value, value, __ATOMIC_RELEASE);
    specific->destructor = destructor;
    pthread_mutex_unlock(&writers_lock);
    destroy_value(&replaced);
}

void *dispatch_queue_get_specific(dispatch_queue_t queue, const void *key) {
    struct specific *specific = find_specific(queue, key);
    return specific ? __atomic_load_n(&specific->value, __ATOMIC_ACQUIRE) : NULL;
}

void *dispatch_get_specific(const void *key) {
    void *value = NULL;
    for (dispatch_queue_t queue = dispatch_get_current_queue(); queue && !value;
         queue = queue_target(queue))
        value = dispatch_queue_get_specific(queue, key);
    return value;
}

void specifics_end(dispatch_queue_t queue) {
    for (struct specific *specific = queue->specifics, *next; specific; specific = next) {
        next = specific->next;
        destroy_value(specific);
        free(specific);
    }
}
