#include "runtime/memory/spare.h"

#include "runtime/support/checker.h"

// With this many of each size, a thread holds back 34 KB at most.
enum { SPARES_OF_ONE_SIZE = 32 };

__thread struct spares spares;

static pthread_key_t thread_exit_key;
static bool has_thread_exit_key;

// Later destructors of the thread may still free objects, and these go straight to free.
static void close_at_thread_exit(void *unused __attribute__((unused))) {
    for (size_t size = MIN_SPARE_SIZE; size <= MAX_SPARE_SIZE; size += sizeof(void *))
        for (void *block; (block = spare_take(size));)
            free(block);
    spares = (struct spares){.state = SPARES_CLOSED};
}

static void create_thread_exit_key(void) {
    has_thread_exit_key = pthread_key_create(&thread_exit_key, close_at_thread_exit) == 0;
}

void spares_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    spares.state = SPARES_CLOSED;
    if (allocator() != ALLOCATOR_ORDINARY || option_on(ZOMBIES) || option_on(DISABLE_OBJECT_CACHE))
        return;
    pthread_once(&once, create_thread_exit_key);
    if (!has_thread_exit_key || pthread_setspecific(thread_exit_key, &spares) != 0)
        return;
    spares.state = SPARES_OPEN;
    memset(spares.room, SPARES_OF_ONE_SIZE, sizeof spares.room);
}
