// Autorelease pools (R60, R61), and the handshake that keeps a returned object out of them (R62).
// All of a thread's pools are one stack, in which nil marks where each begins.
#include "runtime/memory/claim.h"
#include "runtime/memory/count.h"
#include "runtime/support/heap.h"

enum { FIRST_CAPACITY = 512, MIN_SHRINKING_CAPACITY = 64 * 1024 };

static __thread struct {
    id *top;
    id *limit; // Null sends every autorelease the slow way.
    id *base;
    size_t capacity;
    // An object on its way back to a caller that may claim it. Whatever next touches the pools
    // autoreleases it first, so that it keeps its place among the others.
    id returned;
    uintptr_t returned_to;
} pools;

static pthread_key_t thread_exit_key;

static size_t depth(void) {
    return pools.base ? pools.top - pools.base : 0;
}

static void resize(size_t capacity) {
    size_t used = depth();
    pools.base = reallocate(pools.base, capacity * sizeof(id));
    pools.top = pools.base + used;
    pools.capacity = capacity;
    pools.limit = option_on(DEBUG_MISSING_POOLS) ? NULL : pools.base + capacity;
}

NOINLINE static void autorelease_unclaimed(void) {
    while (pools.returned) {
        id object = pools.returned;
        pools.returned = nil;
        objc_autorelease(object);
    }
}

INLINE void settle_returned(void) {
    if (UNLIKELY(pools.returned))
        autorelease_unclaimed();
}

// A release may autorelease more, and so move the stack.
static void release_down_to(size_t floor) {
    for (settle_returned(); pools.top > pools.base + floor; settle_returned()) {
        id object = *--pools.top;
        *pools.top = nil; // Or a leak checker would take the entry for a reference.
        release(object);
    }
}

static void drain_at_thread_exit(void *unused __attribute__((unused))) {
    release_down_to(0);
    free(pools.base);
    memset(&pools, 0, sizeof pools);
}

static void create_thread_exit_key(void) {
    if (pthread_key_create(&thread_exit_key, drain_at_thread_exit) != 0)
        fatal("the process has no thread-specific key left for autorelease pools");
}

NOINLINE static void make_room(void) {
    if (!pools.base) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, create_thread_exit_key);
        pthread_setspecific(thread_exit_key, &pools);
    }
    if (depth() == pools.capacity)
        resize(pools.base ? pools.capacity * 2 : FIRST_CAPACITY);
}

NOINLINE static id push_slowly(id object) {
    settle_returned();
    if (object && depth() == 0 && option_on(DEBUG_MISSING_POOLS)) {
        REPORT_IF(DEBUG_MISSING_POOLS,
                  "MISSING POOLS: (%p) Object %p of class %s autoreleased with no pool in place - "
                  "just leaking",
                  current_thread(), (void *)object, class_name(object_class(object)));
        return object;
    }
    make_room();
    return *pools.top++ = object;
}

INLINE id push(id object) {
    if (UNLIKELY(pools.returned || (uintptr_t)pools.top >= (uintptr_t)pools.limit))
        return push_slowly(object);
    return *pools.top++ = object;
}

// A token is an index, as the stack may move. The thread's address makes it that thread's alone.
void *objc_autoreleasePoolPush(void) {
    push(nil);
    return (void *)((uintptr_t)&pools + (depth() - 1) * sizeof(id));
}

void objc_autoreleasePoolPop(void *token) {
    ASSERT_NO_LOCKS();
    size_t index = ((uintptr_t)token - (uintptr_t)&pools) / sizeof(id);
    if (UNLIKELY(index >= depth() || pools.base[index])) {
        log_line("Invalid or prematurely-freed autorelease pool %p. Set a breakpoint on "
                 "objc_autoreleasePoolPop to debug.",
                 token);
        fatal("Invalid autorelease pools are a fatal error");
    }
    // The marker stays until last: a dealloc that autoreleases is still inside this pool.
    release_down_to(index + 1);
    if (LIKELY(depth() > index))
        pools.top = pools.base + index;
    if (UNLIKELY(pools.capacity >= MIN_SHRINKING_CAPACITY && index < pools.capacity / 8))
        resize(index < MIN_SHRINKING_CAPACITY / 4 ? MIN_SHRINKING_CAPACITY / 2 : index * 2);
}

void *_objc_autoreleasePoolPush(void) {
    return objc_autoreleasePoolPush();
}

void _objc_autoreleasePoolPop(void *token) {
    objc_autoreleasePoolPop(token);
}

void _objc_autoreleasePoolPrint(void) {
    settle_returned();
    log_line("##############");
    log_line("AUTORELEASE POOLS for thread %p", current_thread());
    log_line("%zu releases pending.", depth());
    for (id *entry = pools.base; entry < pools.top; entry++) {
        if (*entry)
            log_line("[%p]  %#16lx  %s", (void *)entry, (unsigned long)*entry,
                     object_getClassName(*entry));
        else
            log_line("[%p]  ################  POOL %p", (void *)entry, (void *)entry);
    }
    log_line("##############");
}

id _objc_rootAutorelease(id object) {
    if (!is_in_memory(object))
        return object;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (isa_is_deallocating(isa) || isa_is_of_class_object(isa))
        return object;
    return push(object);
}

NOINLINE static id autorelease_other(id object) {
    if (counts_by_default(object))
        return _objc_rootAutorelease(object);
    return SEND(id, object, SELECTOR(autorelease));
}

id objc_autorelease(id object) {
    if (!is_in_memory(object))
        return object;
    return LIKELY(object_is_plain(object)) ? push(object) : autorelease_other(object);
}

id objc_retainAutorelease(id object) {
    return objc_autorelease(retain(object));
}

INLINE id hold_for_caller(id object, void *return_address) {
    settle_returned();
    if (UNLIKELY(!pools.base))
        make_room(); // So that the thread's exit finds the object.
    pools.returned = object;
    pools.returned_to = (uintptr_t)return_address;
    return object;
}

// Only an object that the runtime counts is sure to last until the next pool operation. A stack
// block, a class, a bundle's literal or a deallocating object may not, and a custom -autorelease
// must be heard in time. So these are held only for a caller whose code shows that it claims them.
NOINLINE static id offer_other(id object, void *return_address) {
    bool lasts = isa_is_alive(LOAD_RELAXED(ISA_OF(object))) && counts_by_default(object);
    if (lasts || caller_will_claim(return_address))
        return hold_for_caller(object, return_address);
    return autorelease_other(object);
}

// The compiler tail-calls this, so `return_address` is in the caller that may claim the object.
INLINE id offer(id object, void *return_address) {
    if (!is_in_memory(object))
        return object;
    if (LIKELY(object_is_plain(object)))
        return hold_for_caller(object, return_address);
    return offer_other(object, return_address);
}

INLINE bool claim(id object, void *return_address) {
    if (!object || pools.returned != object ||
        !claim_follows_at_once((uintptr_t)return_address, pools.returned_to))
        return false;
    pools.returned = nil;
    return true;
}

id objc_autoreleaseReturnValue(id object) {
    return offer(object, __builtin_return_address(0));
}

id objc_retainAutoreleaseReturnValue(id object) {
    return offer(retain(object), __builtin_return_address(0));
}

id objc_retainAutoreleasedReturnValue(id object) {
    return claim(object, __builtin_return_address(0)) ? object : retain(object);
}

id objc_claimAutoreleasedReturnValue(id object) {
    return claim(object, __builtin_return_address(0)) ? object : retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim(object, __builtin_return_address(0)))
        release(object);
    return object;
}
