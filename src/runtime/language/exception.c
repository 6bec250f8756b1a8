#include "runtime/language/exception.h"

#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/language/cxx.h"
#include "runtime/memory/count.h"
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

bool exception_matches(const struct objc_typeinfo *clause, id object) {
    if (!clause->cls)
        return strcmp(clause->name, "id") == 0;
    Class cls = class_is_realized(clause->cls) ? clause->cls : resolve(clause->cls);
    return cls && LOAD_ACQUIRE(matcher)(cls, object);
}

void exception_report_uncaught(id object) {
    LOAD_ACQUIRE(uncaught_handler)(object);
    log_line("terminating due to uncaught exception %p of class %s", (void *)object,
             object_getClassName(object));
}

static void destroy_own(_Unwind_Reason_Code reason __attribute__((unused)),
                        struct _Unwind_Exception *header) {
    id object = own_exception(header)->object;
    free(header);
    release(object);
}

__attribute__((noreturn, cold)) static void terminate_for(struct _Unwind_Exception *header) {
    if (header && own_exception(header))
        exception_report_uncaught(own_exception(header)->object);
    else if (header)
        log_line("terminating due to an uncaught exception from another language");
    else
        log_line("terminating with no exception being handled");
    halt();
}

NOINLINE static struct _Unwind_Exception *wrap(id object) {
    ASSERT_NO_LOCKS();
    object = LOAD_ACQUIRE(preprocessor)(object);
    retain(object);
    if (cxx_runtime())
        cxx_throw(object);
    struct own_exception *exception = allocate_unfilled(sizeof *exception);
    exception->header = (struct _Unwind_Exception){.exception_class = OWN_EXCEPTION_CLASS,
                                                   .exception_cleanup = destroy_own};
    exception->object = object;
    return catches.last_thrown = &exception->header;
}

__attribute__((noreturn, cold)) NOINLINE static void terminate_for_last_thrown(void) {
    terminate_for(catches.last_thrown);
}

// The unwinder interprets this frame twice, so it is kept from saving any register.
void objc_exception_throw(id object) {
    _Unwind_RaiseException(wrap(object));
    terminate_for_last_thrown();
}

static bool is_in_cxx_handler(void) {
    return cxx_runtime() && (catches.cxx_handlers > 0 || !catches.newest);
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
    return own ? own->object : nil;
}

void objc_end_catch(void) {
    if (is_in_cxx_handler()) {
        catches.cxx_handlers -= catches.cxx_handlers > 0;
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
