#include "recycling.h"

#include <pthread.h>
#include <stdlib.h>

// The sanitizers must see each piece of memory come and go.
#define RECYCLES (!__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer))

enum { BATCH_SIZE = 64, MOST_BATCHES = 64 };

static _Thread_local struct {
    struct work *first;
    unsigned count;
    bool is_freed_at_exit;
} own;

static struct {
    pthread_mutex_t lock;
    unsigned count; // Also read without the lock, as a hint.
    struct work *batches[MOST_BATCHES];
} shared = {.lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP};

static void free_own(void) {
    for (struct work *work = own.first, *next; work; work = next) {
        next = work->next;
        free(work);
    }
    own.first = NULL;
    own.count = 0;
}

static void end_thread(void *unused) {
    (void)unused;
    free_own();
    own.is_freed_at_exit = false;
}

static void free_own_at_exit(void) {
    static dispatch_once_t once;
    static pthread_key_t key;
    dispatch_once(&once, ^{
        if (pthread_key_create(&key, end_thread) != 0)
            crash("cannot make a key for threads");
    });
    pthread_setspecific(key, &own);
    own.is_freed_at_exit = true;
}

static void take_batch(void) {
    pthread_mutex_lock(&shared.lock);
    if (shared.count) {
        own.first = shared.batches[shared.count - 1];
        own.count = BATCH_SIZE;
        __atomic_store_n(&shared.count, shared.count - 1, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&shared.lock);
    if (!own.is_freed_at_exit)
        free_own_at_exit();
}

static void give_batch(void) {
    pthread_mutex_lock(&shared.lock);
    if (shared.count < MOST_BATCHES) {
        shared.batches[shared.count] = own.first;
        own.first = NULL;
        __atomic_store_n(&shared.count, shared.count + 1, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&shared.lock);
    free_own();
}

struct work *work_allocate(void) {
    if (!own.first && __atomic_load_n(&shared.count, __ATOMIC_RELAXED))
        take_batch();
    struct work *work = own.first;
    if (!work)
        return allocated(malloc(sizeof(struct allocated_work)));
    own.first = work->next;
    own.count--;
    __builtin_prefetch(own.first, 1);
    return work;
}

void work_recycle(struct work *work) {
    if (!RECYCLES)
        return free(work);
    if (UNLIKELY(!own.is_freed_at_exit))
        free_own_at_exit();
    if (own.count == BATCH_SIZE)
        give_batch();
    work->next = own.first;
    own.first = work;
    own.count++;
}
