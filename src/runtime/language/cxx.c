#include "runtime/language/cxx.h"

#include "runtime/memory/count.h"

#include <dlfcn.h>

// What C++ throws: a pointer to the object, whose type is described alongside.
struct thrown {
    id object;
    struct objc_typeinfo type;
};

const struct cxx_runtime *found_cxx_runtime;
static struct cxx_runtime functions;
static IMP previous_terminate_handler;

// Null unless the type is that of a thrown object.
static const struct thrown *thrown_with(const struct objc_typeinfo *type) {
    if (!type || type->vtable != TYPEINFO_VTABLE)
        return NULL;
    return (const struct thrown *)((const char *)type - offsetof(struct thrown, type));
}

static bool answer_yes(void) {
    return true;
}

static bool answer_no(void) {
    return false;
}

static bool can_catch(const struct objc_typeinfo *clause, const struct objc_typeinfo *type,
                      id *caught) {
    const struct thrown *thrown = thrown_with(type);
    if (!thrown || !exception_matches(clause, thrown->object))
        return false;
    *caught = thrown->object;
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
    release(((struct thrown *)thrown)->object);
}

void cxx_throw(id object) {
    struct thrown *thrown = functions.allocate_exception(sizeof *thrown);
    Class cls = object_class(object);
    *thrown = (struct thrown){object, {TYPEINFO_VTABLE, cls ? class_name(cls) : "nil", cls}};
    functions.throw(thrown, &thrown->type, destroy_thrown);
    __builtin_trap();
}

static void handle_terminate(void) { // R69
    const struct thrown *thrown = thrown_with(functions.current_type());
    if (thrown)
        exception_report_uncaught(thrown->object);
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
