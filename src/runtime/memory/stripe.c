#include "runtime/memory/stripe.h"

#include "runtime/class/initialize.h"
#include "runtime/memory/isa.h"

// It lives on the stack of the thread that is sending.
struct pin {
    struct pin *older;
    struct stripe *stripe;
    id object;
    void *thread;
    size_t releases; // Left to this pin and the older ones of its object.
};

struct stripe stripes[1 << STRIPE_BITS];

static struct pin *newest_pin_of(id object, struct pin *pins) {
    while (pins && pins->object != object)
        pins = pins->older;
    return pins;
}

bool stripe_leave_release_to_pins(struct stripe *stripe, id object) {
    struct pin *pin = newest_pin_of(object, stripe->pins);
    if (pin)
        pin->releases++;
    return pin != NULL;
}

// Releases pass only to older pins, so those that come after a setter do not hold them up.
static void unpin(struct pin *pin) {
    stripe_lock(pin->stripe);
    struct pin **link = &pin->stripe->pins;
    while (*link != pin)
        link = &(*link)->older;
    *link = pin->older;
    struct pin *heir = pin->releases > 0 ? newest_pin_of(pin->object, pin->older) : NULL;
    if (heir) {
        heir->releases += pin->releases;
        pin->releases = 0;
    }
    stripe_unlock(pin->stripe);
    for (; pin->releases > 0; pin->releases--)
        objc_release(pin->object);
}

uintptr_t stripe_unlock_and_send(struct stripe *stripe, id object, SEL sel) {
    __attribute__((cleanup(unpin))) struct pin pin = {
        .older = stripe->pins, .stripe = stripe, .object = object, .thread = current_thread()};
    stripe->pins = &pin;
    stripe_unlock(stripe);
    ASSERT_NO_LOCKS();
    return SEND(uintptr_t, object, sel);
}

bool stripe_may_send(struct stripe *stripe, id object) {
    static __thread Class last_awaited; // This thread may be the one that is initializing it.
    Class cls = object_class(object);
    if (cls == last_awaited || (class_is_realized(cls) && class_is_initialized(cls)))
        return true;
    stripe_unlock(stripe);
    class_ensure_initialized(cls);
    last_awaited = cls;
    return false;
}

static bool is_pinned_by_another(const struct stripe *stripe, id object) {
    for (const struct pin *pin = stripe->pins; pin; pin = pin->older)
        if (pin->object == object && pin->thread != current_thread())
            return true;
    return false;
}

void stripe_wait_for_pins(struct stripe *stripe, id object) {
    for (unsigned attempts = 0; is_pinned_by_another(stripe, object);) {
        stripe_unlock(stripe);
        back_off(&attempts);
        stripe_lock(stripe);
    }
}

static void drop_pins_of_lost_threads(struct stripe *stripe) {
    for (struct pin **link = &stripe->pins; *link;) {
        if ((*link)->thread == current_thread())
            link = &(*link)->older;
        else
            *link = (*link)->older;
    }
}

void stripes_at_fork(enum fork_phase phase) {
    for (size_t i = 0; i < LENGTH_OF(stripes); i++) {
        if (phase == AFTER_FORK_IN_CHILD)
            drop_pins_of_lost_threads(&stripes[i]);
        spin_at_fork(&stripes[i].lock, phase);
    }
    for (size_t i = 0; i < LENGTH_OF(stripes); i++)
        spin_at_fork(&stripes[i].counts_lock, phase);
    checker_at_fork(phase);
}
