#include "runtime/language/cxx.h"

#include "runtime/memory/isa.h"

#include <dlfcn.h>

// What C++ throws: a pointer to the object, whose type is described alongside.
struct thrown {
    struct payload payload; // It starts with the pointer.
    struct objc_typeinfo type;
};

const struct cxx_runtime *found_cxx_runtime;
static struct cxx_runtime functions;
static IMP previous_terminate_handler;

// Null unless the type is that of a thrown object.
static struct payload *payload_with(const struct objc_typeinfo *type) {
    if (!type || type->vtable != TYPEINFO_VTABLE)
        return NULL;
    return &((struct thrown *)((char *)type - offsetof(struct thrown, type)))->payload;
}

// The Itanium C++ ABI fixes the end of a C++ exception's kind, and where its type lies.
struct payload *cxx_payload(struct _Unwind_Exception *header) {
    enum { CXX_KIND = 'C' << 24 | '+' << 16 | '+' << 8, WORDS_FROM_TYPE_TO_HEADER = 10 };
    if ((uint32_t)header->exception_class != CXX_KIND)
        return NULL;
    return payload_with(((void **)header)[-WORDS_FROM_TYPE_TO_HEADER]);
}

struct payload *cxx_payload_being_handled(void) {
    return payload_with(functions.current_type());
}

static bool answer_yes(void) {
    return true;
}

static bool answer_no(void) {
    return false;
}

static bool can_catch(const struct objc_typeinfo *clause, const struct objc_typeinfo *type,
                      id *caught) {
    struct payload *payload = payload_with(type);
    if (!payload || !exception_matches(clause, payload))
        return false;
    *caught = payload->object;
    return true;
}

// A vtable for std::type_info. libstdc++ and libc++abi both ask whether a clause catches in its
// seventh word.
const void *objc_ehtype_vtable[] = {
    NULL,            // The offset to the whole object.
    &OBJC_EHTYPE_id, // The type of the type, which need only differ from those of C++.
    answer_no,       // The two destructors.
    answer_no,
    answer_yes, // Is it a pointer?
    answer_no,  // Is it a function?
    can_catch,
    answer_no, // Does it convert to a given C++ class?
};

static void destroy_thrown(void *thrown) {
    payload_destroy(((struct thrown *)thrown)->payload);
}

void cxx_throw(const struct payload *payload) {
    struct thrown *thrown = functions.allocate_exception(sizeof *thrown);
    Class cls = object_class(payload->object);
    *thrown = (struct thrown){*payload, {TYPEINFO_VTABLE, cls ? class_name(cls) : "nil", cls}};
    functions.throw(thrown, &thrown->type, destroy_thrown);
    __builtin_trap();
}

static void handle_terminate(void) { // R69
    const struct payload *payload = cxx_payload_being_handled();
    if (payload)
        exception_report_uncaught(payload);
    previous_terminate_handler();
}

// These reach a C++ runtime that came at launch, even one linked into the executable.
#define CXX_WEAK_REFERENCE(field, symbol, Result, parameters) \
    EXPORT __attribute__((weak)) Result weak_##field parameters __asm__(symbol);
CXX_FUNCTIONS(CXX_WEAK_REFERENCE)

static bool take_functions(void *library) {
    bool has_all = true;
#define CXX_TAKE(field, symbol, Result, parameters)                            \
    functions.field = library ? dlsym(library, symbol) : (void *)weak_##field; \
    has_all = has_all && functions.field;
    CXX_FUNCTIONS(CXX_TAKE)
    return has_all;
}

// The loader runs one constructor at a time, so this needs no lock.
void cxx_runtime_find(const char *library) {
    ASSERT_NO_LOCKS();
    if (cxx_runtime())
        return;
    if (!take_functions(NULL)) {
        // The handle is kept, so the library outlives the plug-in that brought it.
        void *handle = library ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        if (!handle || !take_functions(handle))
            return;
    }
    previous_terminate_handler = functions.set_terminate(handle_terminate);
    STORE_RELEASE(found_cxx_runtime, &functions);
}
