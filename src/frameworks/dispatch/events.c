#include "events.h"

#include "workers.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct work_list releases;
static int epoll = -1;
static sigset_t accepted_signals;

// The armed watches of each descriptor. The kernel reports a descriptor by number, so an event that
// comes after its watch has gone finds nothing.
static struct watch **watches;
static size_t watches_capacity;

int checked(int result, const char *name) {
    if (result < 0)
        crash("%s failed: %s", name, strerror(errno));
    return result;
}

void events_lock(void) {
    pthread_mutex_lock(&lock);
}

void events_unlock(void) {
    struct work *work = releases.first;
    releases.first = NULL;
    pthread_mutex_unlock(&lock);
    for (struct work *next; work; work = next) {
        next = work->next;
        work_perform(work);
    }
}

void events_release_later(void *object) {
    work_list_append(&releases, work_of_function(object, object_release));
}

// Tells the kernel what the descriptor's watches want now. Returns false if it cannot be watched.
static bool update_kernel(int descriptor) {
    struct epoll_event event = {.events = EPOLLONESHOT, .data.fd = descriptor};
    if (!watches[descriptor])
        return epoll_ctl(epoll, EPOLL_CTL_DEL, descriptor, NULL) == 0;
    for (struct watch *watch = watches[descriptor]; watch; watch = watch->next)
        event.events |= watch->events;
    return epoll_ctl(epoll, EPOLL_CTL_MOD, descriptor, &event) == 0 ||
           epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static void deliver(int descriptor, uint32_t events) {
    struct watch *ready = NULL;
    for (struct watch **link = &watches[descriptor], *watch; (watch = *link);) {
        if (events & (watch->events | EPOLLHUP | EPOLLERR)) {
            *link = watch->next;
            watch->is_armed = false;
            watch->next = ready;
            ready = watch;
        } else {
            link = &watch->next;
        }
    }
    if (watches[descriptor])
        update_kernel(descriptor);
    for (struct watch *next; ready; ready = next) {
        next = ready->next;
        ready->ready(ready);
    }
}

static void *run_events(void *unused) {
    pthread_setname_np(pthread_self(), "DispatchEvents");
    struct epoll_event events[64];
    for (int count = 0;;) {
        events_lock();
        for (int i = 0; i < count; i++)
            deliver(events[i].data.fd, events[i].events);
        sigset_t blocked;
        sigfillset(&blocked);
        for (int number = 1; number < NSIG && !sigisemptyset(&accepted_signals); number++)
            if (sigismember(&accepted_signals, number) == 1)
                sigdelset(&blocked, number);
        events_unlock();
        count = epoll_pwait(epoll, events, sizeof events / sizeof *events, -1, &blocked);
        if (count < 0 && errno != EINTR)
            checked(count, "epoll_pwait");
    }
    return unused;
}

void events_accept_signal(int number, bool accept) {
    if (accept)
        sigaddset(&accepted_signals, number);
    else
        sigdelset(&accepted_signals, number);
}

static void make_room_for(size_t descriptor) {
    if (descriptor < watches_capacity)
        return;
    size_t capacity = 2 * descriptor + 16;
    watches = allocated(realloc(watches, capacity * sizeof *watches));
    memset(watches + watches_capacity, 0, (capacity - watches_capacity) * sizeof *watches);
    watches_capacity = capacity;
}

void watch_arm(struct watch *watch) {
    if (watch->is_armed)
        return;
    if (epoll < 0) {
        epoll = checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1");
        if (!start_thread(run_events, NULL))
            crash("cannot start a thread: %s", strerror(errno));
    }
    make_room_for(watch->descriptor);
    watch->is_armed = true;
    watch->next = watches[watch->descriptor];
    watches[watch->descriptor] = watch;
    if (update_kernel(watch->descriptor))
        return;
    // epoll refuses a regular file, which is always ready. A closed descriptor never is.
    if (errno == EPERM)
        deliver(watch->descriptor, EPOLLIN | EPOLLOUT);
    else if (errno != EBADF)
        checked(-1, "epoll_ctl");
}

void watch_disarm(struct watch *watch) {
    if (!watch->is_armed)
        return;
    struct watch **link = &watches[watch->descriptor];
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    watch->is_armed = false;
    update_kernel(watch->descriptor);
}
