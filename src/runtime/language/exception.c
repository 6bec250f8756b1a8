#include "runtime/language/exception.h"

#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/language/cxx.h"
#include "runtime/memory/count.h"
#include "runtime/memory/spare.h"
#include "runtime/support/hook.h"

#include <objc/objc-exception.h>

static id pass_through(id object) {
    return object;
}

static int match_subclasses(Class cls, id object) {
    return object && class_descends_from(class_ensure_realized(object_class(object)), cls);
}

static void ignore(id object __attribute__((unused))) {}

static objc_exception_preprocessor preprocessor = pass_through;
static objc_exception_matcher matcher = match_subclasses;
static objc_uncaught_exception_handler uncaught_handler = ignore;

// A C++ runtime can arrive inside a handler, so a thread may be in handlers of both kinds.
static __thread struct {
    struct catch_record *newest;
    unsigned cxx_handlers; // Entered since `newest`.
    struct _Unwind_Exception *last_thrown;
} catches;

struct objc_typeinfo OBJC_EHTYPE_id = {TYPEINFO_VTABLE, "id", Nil};

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor function) {
    return REPLACE_HOOK(preprocessor, function ? function : pass_through);
}

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher function) {
    return REPLACE_HOOK(matcher, function ? function : match_subclasses);
}

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler function) {
    return REPLACE_HOOK(uncaught_handler, function ? function : ignore);
}

NOINLINE static Class resolve(Class cls) {
    HOLD_RUNTIME_LOCK();
    return class_resolve(cls);
}

// R67
static bool clause_names(const struct objc_typeinfo *clause, id object) {
    if (!clause->cls)
        return strcmp(clause->name, "id") == 0;
    Class cls = class_is_realized(clause->cls) ? clause->cls : resolve(clause->cls);
    return cls && LOAD_ACQUIRE(matcher)(cls, object);
}

bool exception_matches(const struct objc_typeinfo *clause, struct payload *payload) {
    bool matches = clause_names(clause, payload->object);
    payload->was_matched |= matches;
    return matches;
}

static bool is_foundation_exception(id object) {
    Class cls = object_class(object);
    for (; cls && class_is_realized(cls); cls = LOAD_RELAXED(cls->superclass)) {
        const char *name = class_name(cls);
        if (name[0] == 'N' && strcmp(name, "NSException") == 0)
            return true;
    }
    return false;
}

// A handler that did not ask by class is a @finally or the like, and is sure to throw again. An
// NSException stands for a mistake, so the time does not matter, and on a Mac it keeps its stack.
void exception_will_unwind(struct payload *payload) {
    if (payload->stack || (payload->was_matched && !is_foundation_exception(payload->object)))
        return;
    payload->stack = malloc(sizeof *payload->stack);
    if (payload->stack)
        stack_capture(payload->stack);
}

void exception_report_uncaught(const struct payload *payload) {
    LOAD_ACQUIRE(uncaught_handler)(payload->object);
    log_line("terminating due to uncaught exception %p of class %s, thrown from:",
             (void *)payload->object, object_getClassName(payload->object));
    if (payload->stack)
        stack_report(payload->stack, payload->thrown_from);
    else
        stack_report_current(payload->thrown_from);
}

void payload_destroy(struct payload payload) {
    if (payload.stack)
        free(payload.stack);
    release(payload.object);
}

static void destroy_own(_Unwind_Reason_Code reason __attribute__((unused)),
                        struct _Unwind_Exception *header) {
    struct payload payload = own_exception(header)->payload;
    spare_keep_or_free(header, sizeof(struct own_exception));
    payload_destroy(payload);
}

__attribute__((noreturn, cold)) static void terminate_for(struct _Unwind_Exception *header) {
    if (header && own_exception(header))
        exception_report_uncaught(&own_exception(header)->payload);
    else if (header)
        log_line("terminating due to an uncaught exception from another language");
    else
        log_line("terminating with no exception being handled");
    halt();
}

static bool is_in_cxx_handler(void) {
    return cxx_runtime() && (catches.cxx_handlers > 0 || !catches.newest);
}

// Null unless the thread is in a handler for an object.
static const struct payload *payload_being_handled(void) {
    if (is_in_cxx_handler())
        return cxx_payload_being_handled();
    struct own_exception *own = catches.newest ? own_exception(catches.newest->exception) : NULL;
    return own ? &own->payload : NULL;
}

// R66. A handler that throws its own object again passes the first throw's stack on.
static struct payload make_payload(id object, const void *thrown_from) {
    object = LOAD_ACQUIRE(preprocessor)(object);
    retain(object);
    const struct payload *handled = payload_being_handled();
    if (handled && handled->object == object && handled->stack)
        return (struct payload){.object = object,
                                .thrown_from = handled->thrown_from,
                                .stack = duplicate(handled->stack, sizeof *handled->stack)};
    return (struct payload){.object = object, .thrown_from = thrown_from};
}

NOINLINE static struct _Unwind_Exception *wrap(id object, const void *thrown_from) {
    ASSERT_NO_LOCKS();
    struct payload payload = make_payload(object, thrown_from);
    if (cxx_runtime())
        cxx_throw(&payload);
    struct own_exception *exception = spare_take_or_allocate(sizeof *exception);
    exception->header = (struct _Unwind_Exception){.exception_class = OWN_EXCEPTION_CLASS,
                                                   .exception_cleanup = destroy_own};
    exception->payload = payload;
    return catches.last_thrown = &exception->header;
}

__attribute__((noreturn, cold)) NOINLINE static void terminate_for_last_thrown(void) {
    terminate_for(catches.last_thrown);
}

// The unwinder interprets this frame twice, so it is kept from saving any register.
void objc_exception_throw(id object) {
    _Unwind_RaiseException(wrap(object, __builtin_return_address(0)));
    terminate_for_last_thrown();
}

id objc_begin_catch(void *pointer) {
    struct _Unwind_Exception *header = pointer;
    struct own_exception *own = own_exception(header);
    if (!own && cxx_runtime()) {
        catches.cxx_handlers++;
        return cxx_runtime()->begin_catch(header);
    }
    struct catch_record *record = catches.newest;
    if (!record || record->exception != header) {
        record = own ? &own->record : allocate(sizeof *record);
        *record = (struct catch_record){header, catches.newest, 0, catches.cxx_handlers, false};
        catches.newest = record;
        catches.cxx_handlers = 0;
    }
    record->handlers++;
    record->is_rethrown = false;
    return own ? own->payload.object : nil;
}

void objc_end_catch(void) {
    if (is_in_cxx_handler()) {
        if (catches.cxx_handlers > 0)
            catches.cxx_handlers--;
        cxx_runtime()->end_catch();
        return;
    }
    struct catch_record *record = catches.newest;
    if (!record || --record->handlers > 0)
        return;
    struct catch_record ended = *record;
    catches.newest = ended.outer;
    catches.cxx_handlers = ended.outer_cxx_handlers;
    if (!own_exception(ended.exception))
        free(record);
    if (!ended.is_rethrown)
        _Unwind_DeleteException(ended.exception);
}

void objc_exception_rethrow(void) {
    if (is_in_cxx_handler())
        cxx_runtime()->rethrow();
    struct catch_record *record = catches.newest;
    if (record) {
        record->is_rethrown = true;
        _Unwind_Resume_or_Rethrow(record->exception);
    }
    terminate_for(record ? record->exception : NULL);
}

void objc_terminate(void) {
    if (is_in_cxx_handler())
        cxx_runtime()->terminate();
    terminate_for(catches.newest ? catches.newest->exception : NULL);
}
