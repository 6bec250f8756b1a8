#include "runtime/dispatch/send.h"

#include "runtime/dispatch/layout.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/memory/isa.h"

#include <errno.h>
#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

#define CHECK_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #offset)
CHECK_OFFSET(struct objc_class, superclass, CLASS_SUPERCLASS);
CHECK_OFFSET(struct objc_class, cache, CLASS_CACHE);
CHECK_OFFSET(struct cache, mask, CACHE_MASK);
CHECK_OFFSET(struct cache, owner, CACHE_OWNER);
CHECK_OFFSET(struct cache, slots, CACHE_SLOTS);
CHECK_OFFSET(struct cache_slot, method, SLOT_METHOD);
CHECK_OFFSET(struct objc_method, name, METHOD_NAME);
CHECK_OFFSET(struct objc_method, imp, METHOD_IMP);
CHECK_OFFSET(struct hit_gate, threshold, GATE_THRESHOLD);
CHECK_OFFSET(struct hit_gate, tagged_classes, GATE_TAGGED_CLASSES);

// The forward handler until another is installed (R45, R46).
__attribute__((noreturn)) static void fail_unrecognized(id self, SEL sel) {
    fatal("%c[%s %s]: unrecognized selector sent to instance %p (no message forward handler is "
          "installed)",
          object_isClass(self) ? '+' : '-', object_getClassName(self), sel_getName(sel),
          (void *)self);
}

// Read by the assembly.
HIDDEN void *forward_handler = fail_unrecognized;

#ifdef __x86_64__
__attribute__((noreturn)) static void fail_unrecognized_stret(void *result __attribute__((unused)),
                                                              id self, SEL sel) {
    fail_unrecognized(self, sel);
}

HIDDEN void *forward_stret_handler = fail_unrecognized_stret;
HIDDEN uint8_t vector_saving = VECTORS_ARE_NARROW;

void send_start(void) {
    if (CPU_FEATURE_ACTIVE(AVX))
        vector_saving =
            CPU_FEATURE_ACTIVE(XGETBV_ECX_1) ? VECTORS_ASK_IF_WIDE : VECTORS_MAY_BE_WIDE;
}

void objc_setForwardHandler(void *handler, void *stret_handler) {
    STORE_RELEASE(forward_handler, handler);
    STORE_RELEASE(forward_stret_handler, stret_handler);
}

static IMP forwarder(bool is_stret) {
    return is_stret ? _objc_msgForward_stret : _objc_msgForward;
}
#else
void send_start(void) {}

void objc_setForwardHandler(void *handler, void *stret_handler __attribute__((unused))) {
    STORE_RELEASE(forward_handler, handler);
}

static IMP forwarder(bool is_stret __attribute__((unused))) {
    return _objc_msgForward;
}
#endif

void send_open_gate(struct hit_gate *gate) {
    if (!QUINCE_CHECKED)
        *gate = (struct hit_gate){.threshold = 0, .tagged_classes = tagged_classes};
}

// In the sanitizer variants every send comes here, where its reads are seen.
IMP send_miss(id receiver, SEL sel, Class cls, bool is_stret) {
    if (QUINCE_CHECKED && is_in_memory(receiver))
        (void)__atomic_load_n((volatile Class *)&receiver->isa, __ATOMIC_RELAXED);
    if (!cls)
        fatal("%s was sent to %p, which has no class", sel_getName(sel), (void *)receiver);
    int saved_errno = errno;
    Method method = QUINCE_CHECKED ? lookup(cls, sel, receiver, true)
                                   : lookup_uncached(cls, sel, receiver, true);
    errno = saved_errno;
    return method == &missing_method ? forwarder(is_stret) : LOAD_ACQUIRE(method->imp);
}
