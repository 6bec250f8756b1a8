// The thread that waits for descriptors on behalf of timers and sources.
#pragma once

#include "dispatch_object.h"

#include <poll.h>

#pragma GCC visibility push(hidden)

// One lock guards all watches and timers, and the state of every source. Queues may be given work
// under it, but no user code runs, and so no object is released.
void events_lock(void);
void events_unlock(void);

// Releases the object when the lock is dropped.
void events_release_later(void *object);

// Interest in a descriptor. Several watches may share one.
struct watch {
    int descriptor;
    uint32_t events; // POLLIN or POLLOUT.
    void (*ready)(struct watch *watch);
    bool is_armed;
    struct watch *next;
};

// `ready` is called once, with the lock held, when the descriptor is ready or has an error. For a
// file that is always ready, that is before watch_arm returns.
void watch_arm(struct watch *watch);
void watch_disarm(struct watch *watch);

// Lets the event thread take a signal, which all the program's own threads may have blocked.
void events_accept_signal(int number, bool accept);

// Crashes if the result of the system call `name` is an error.
int checked(int result, const char *name);

#define CONTAINER_OF(pointer, type, field) ((type *)((char *)(pointer)-offsetof(type, field)))

#pragma GCC visibility pop
