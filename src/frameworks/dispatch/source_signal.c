// Signal sources. Linux tells nobody of a signal that is ignored, so while a signal has sources it
// has our handler, which counts it and calls the handler that the program had.
#include "source.h"

#include <errno.h>
#include <signal.h>
#include <sys/eventfd.h>

static struct {
    uintptr_t count; // Since the event thread last looked.
    struct sigaction displaced;
    dispatch_source_t sources;
} signals[NSIG];

static struct watch wakeup;

static void count_signal(int number, siginfo_t *details, void *context) {
    int saved_errno = errno;
    __atomic_fetch_add(&signals[number].count, 1, __ATOMIC_ACQUIRE);
    eventfd_write(wakeup.descriptor, 1);
    errno = saved_errno;

    const struct sigaction *displaced = &signals[number].displaced;
    if (displaced->sa_handler == SIG_DFL || displaced->sa_handler == SIG_IGN)
        return;
    if (displaced->sa_flags & SA_SIGINFO)
        displaced->sa_sigaction(number, details, context);
    else
        displaced->sa_handler(number);
}

static void hand_out_counts(struct watch *watch) {
    eventfd_t wakeups;
    eventfd_read(watch->descriptor, &wakeups);
    for (int number = 1; number < NSIG; number++) {
        uintptr_t count = __atomic_exchange_n(&signals[number].count, 0, __ATOMIC_RELAXED);
        for (dispatch_source_t source = signals[number].sources; source && count;
             source = source->next_for_signal) {
            source->pending_data += count;
            source_fire(source);
        }
    }
    watch_arm(watch);
}

static bool accepts(uintptr_t handle, uintptr_t mask) {
    return handle > 0 && handle < NSIG && !mask;
}

static void install_handler(int number) {
    if (!wakeup.ready) {
        int descriptor = checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
        wakeup =
            (struct watch){.descriptor = descriptor, .events = POLLIN, .ready = hand_out_counts};
        watch_arm(&wakeup);
    }
    sigaction(number, NULL, &signals[number].displaced);
    __atomic_store_n(&signals[number].count, 0, __ATOMIC_RELEASE); // Publishes that to the handler.
    struct sigaction action = {.sa_sigaction = count_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(number, &action, NULL);
    events_accept_signal(number, true);
    eventfd_write(wakeup.descriptor, 1); // The event thread takes up its new mask when it wakes.
}

static void remove_handler(int number) {
    events_accept_signal(number, false);
    eventfd_write(wakeup.descriptor, 1);
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_sigaction == count_signal)
        sigaction(number, &signals[number].displaced, NULL);
}

static void start(dispatch_source_t source) {
    dispatch_source_t *sources = &signals[source->handle].sources;
    if (!*sources)
        install_handler(source->handle);
    source->next_for_signal = *sources;
    *sources = source;
}

static void stop(dispatch_source_t source) {
    dispatch_source_t *link = &signals[source->handle].sources;
    while (*link != source)
        link = &(*link)->next_for_signal;
    *link = source->next_for_signal;
    if (!signals[source->handle].sources)
        remove_handler(source->handle);
}

const struct dispatch_source_type_s _dispatch_source_type_signal = {
    .accepts = accepts,
    .start = start,
    .stop = stop,
};
