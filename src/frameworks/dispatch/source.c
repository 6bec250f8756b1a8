// What all sources share: their handlers, and the steps from activation to cancellation. Sources
// that the program feeds itself are here too.
#include "source.h"

#include <Block.h>

dispatch_source_t dispatch_source_create(dispatch_source_type_t type, uintptr_t handle,
                                         uintptr_t mask, dispatch_queue_t queue) {
    if (!type || !type->accepts(handle, mask))
        return NULL;
    dispatch_source_t source = object_create(&source_class, KIND_SOURCE, sizeof *source);
    source->lane.label = "source";
    source->lane.holds = HOLD_INACTIVE;
    source->type = type;
    source->handle = handle;
    source->mask = mask;
    source->timer.deadline.nanoseconds = NEVER;
    if (queue)
        object_replace_target(&source->lane.object, queue);
    return source;
}

// ---- Handlers

// Drops the events lock while the handler runs, and releases the handler.
static void call(dispatch_source_t source, struct handler handler) {
    events_unlock();
    if (handler.block)
        handler.block();
    else if (handler.function)
        handler.function(source->lane.object.context);
    _Block_release(handler.block);
    events_lock();
}

static struct handler take(struct handler *slot) {
    struct handler handler = *slot;
    *slot = (struct handler){0};
    return handler;
}

static void handle_event(dispatch_source_t source) {
    source->has_event = false;
    uintptr_t data =
        source->type->take_data ? source->type->take_data(source) : source->pending_data;
    source->pending_data = 0;
    __atomic_store_n(&source->data, data, __ATOMIC_RELAXED);
    call(source, (struct handler){source->on_event.function, Block_copy(source->on_event.block)});
    if (source->type->after_handler && !source->is_cancelled)
        source->type->after_handler(source);
}

static void deliver(void *context) {
    dispatch_source_t source = context;
    events_lock();
    source->is_scheduled = false;
    if (!source->is_registered) {
        source->is_registered = true;
        if (!source->is_cancelled)
            call(source, take(&source->on_registration));
    }
    if (source->has_event && !source->is_cancelled)
        handle_event(source);
    // A cancellation that came meanwhile has scheduled a delivery of its own.
    struct handler on_event = {0}, on_registration = {0};
    if (source->is_cancelled && !source->is_scheduled) {
        on_event = take(&source->on_event);
        on_registration = take(&source->on_registration);
        call(source, take(&source->on_cancel));
    }
    events_unlock();
    _Block_release(on_event.block);
    _Block_release(on_registration.block);
}

// The kernel's events do not keep a source alive, so this may meet one that is being released, and
// is waiting for the lock in order to stop.
static void schedule(dispatch_source_t source) {
    if (!source->is_active || source->is_scheduled || !_objc_rootTryRetain((id)source))
        return;
    source->is_scheduled = true;
    source->delivery =
        (struct work){.function = deliver, .context = source, .flags = WORK_IS_EMBEDDED};
    queue_submit(&source->lane, &source->delivery);
    events_release_later(source);
}

void source_fire(dispatch_source_t source) {
    source->has_event = true;
    schedule(source);
}

static void set_handler(dispatch_source_t source, struct handler *slot,
                        dispatch_function_t function, dispatch_block_t block) {
    struct handler handler = {function, Block_copy(block)};
    events_lock();
    struct handler replaced = *slot;
    *slot = handler;
    if (source->is_cancelled)
        schedule(source);
    events_unlock();
    _Block_release(replaced.block);
}

void dispatch_source_set_event_handler(dispatch_source_t source, dispatch_block_t handler) {
    set_handler(source, &source->on_event, NULL, handler);
}

void dispatch_source_set_event_handler_f(dispatch_source_t source, dispatch_function_t handler) {
    set_handler(source, &source->on_event, handler, NULL);
}

void dispatch_source_set_cancel_handler(dispatch_source_t source, dispatch_block_t handler) {
    set_handler(source, &source->on_cancel, NULL, handler);
}

void dispatch_source_set_cancel_handler_f(dispatch_source_t source, dispatch_function_t handler) {
    set_handler(source, &source->on_cancel, handler, NULL);
}

void dispatch_source_set_registration_handler(dispatch_source_t source, dispatch_block_t handler) {
    set_handler(source, &source->on_registration, NULL, handler);
}

void dispatch_source_set_registration_handler_f(dispatch_source_t source,
                                                dispatch_function_t handler) {
    set_handler(source, &source->on_registration, handler, NULL);
}

// ---- Starting and stopping

void source_activate(dispatch_source_t source) {
    events_lock();
    if (!source->is_active) {
        source->is_active = true;
        if (!source->is_cancelled && source->type->start)
            source->type->start(source);
        schedule(source);
    }
    events_unlock();
}

static void stop(dispatch_source_t source) {
    if (source_is_watching(source) && source->type->stop)
        source->type->stop(source);
    __atomic_store_n(&source->is_cancelled, true, __ATOMIC_RELEASE);
}

void dispatch_source_cancel(dispatch_source_t source) {
    events_lock();
    if (!source->is_cancelled) {
        stop(source);
        schedule(source);
    }
    events_unlock();
}

void source_end(dispatch_source_t source) {
    events_lock();
    stop(source);
    events_unlock();
    _Block_release(source->on_event.block);
    _Block_release(source->on_cancel.block);
    _Block_release(source->on_registration.block);
    object_free(&source->lane.object);
}

intptr_t dispatch_source_testcancel(dispatch_source_t source) {
    return __atomic_load_n(&source->is_cancelled, __ATOMIC_ACQUIRE);
}

uintptr_t dispatch_source_get_handle(dispatch_source_t source) {
    return source->handle;
}

uintptr_t dispatch_source_get_mask(dispatch_source_t source) {
    return source->mask;
}

uintptr_t dispatch_source_get_data(dispatch_source_t source) {
    return __atomic_load_n(&source->data, __ATOMIC_RELAXED);
}

// ---- Data sources

static bool accepts_nothing(uintptr_t handle, uintptr_t mask) {
    return !handle && !mask;
}

static uintptr_t add(uintptr_t pending, uintptr_t value) {
    return pending + value;
}

static uintptr_t join_bits(uintptr_t pending, uintptr_t value) {
    return pending | value;
}

static uintptr_t replace(uintptr_t pending, uintptr_t value) {
    (void)pending;
    return value;
}

const struct dispatch_source_type_s _dispatch_source_type_data_add = {.accepts = accepts_nothing,
                                                                      .merge = add},
                                    _dispatch_source_type_data_or = {.accepts = accepts_nothing,
                                                                     .merge = join_bits},
                                    _dispatch_source_type_data_replace = {
                                        .accepts = accepts_nothing, .merge = replace};

void dispatch_source_merge_data(dispatch_source_t source, uintptr_t value) {
    if (!source->type->merge)
        crash("dispatch_source_merge_data needs a data source");
    events_lock();
    source->pending_data = source->type->merge(source->pending_data, value);
    source->has_event = false;
    if (source->pending_data && !source->is_cancelled)
        source_fire(source);
    events_unlock();
}
