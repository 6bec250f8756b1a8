// Threads give seeded work of every kind to a forest of queues. The work changes plain variables
// that only the queues protect, so TSan reports any ordering that is missing, and the sums show
// any work that was lost or overlapped.
#include "steps.h"

#include <Block.h>
#include <pthread.h>
#include <stdlib.h>

enum { NODES = 8, THREADS = 4, STEPS = 1500, SEEDS = 4 };

struct node {
    dispatch_queue_t queue;
    dispatch_source_t source;
    bool is_concurrent;
    struct node *target;
    long writes, merged;   // Changed only by work that runs alone on this queue.
    long through;          // Changed by all work that passes through, if the queue is serial.
    long last_of[THREADS]; // The step of each thread's latest write.
    long writes_given, merges_given;
};

static struct node nodes[NODES];
static dispatch_group_t everything;
static dispatch_semaphore_t mutex;
static long under_mutex, mutex_uses;

static void pass_through(struct node *node) {
    for (; node; node = node->target)
        if (!node->is_concurrent)
            node->through++;
}

static void give_write(struct node *node, int thread, long step, int how) {
    __atomic_add_fetch(&node->writes_given, 1, __ATOMIC_RELAXED);
    dispatch_group_enter(everything);
    dispatch_block_t write = ^{
        CHECK(node->last_of[thread] < step);
        node->last_of[thread] = step;
        node->writes++;
        pass_through(node);
        dispatch_group_leave(everything);
    };
    (how ? dispatch_barrier_async : dispatch_barrier_sync)(node->queue, write);
}

static void give_read(struct node *node, int how) {
    __block long seen = -1;
    dispatch_block_t read = ^{
        CHECK(node->writes >= 0 && dispatch_get_specific(nodes) == node);
        pass_through(node);
    };
    dispatch_group_t group = dispatch_group_create();
    dispatch_block_t block = dispatch_block_create(0, ^{
        read();
        seen = node->writes;
    });
    dispatch_group_enter(everything);
    dispatch_block_t leave = ^{
        dispatch_group_leave(everything);
    };
    if (how == 0) {
        dispatch_sync(node->queue, block);
        CHECK(seen >= 0);
    } else if (how == 1) {
        dispatch_group_async(group, node->queue, block);
        while (dispatch_group_wait(group, dispatch_time(DISPATCH_TIME_NOW, 20 * NSEC_PER_USEC)))
            continue;
        CHECK(seen >= 0);
    } else if (how == 2) {
        dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 50 * NSEC_PER_USEC), node->queue, block);
    } else if (how == 3) {
        dispatch_group_async(group, node->queue, read);
        dispatch_group_notify(group, node->queue, block);
    } else {
        dispatch_async(node->queue, block);
        dispatch_block_cancel(block);
    }
    dispatch_block_notify(block, GLOBAL, leave);
    Block_release(block);
    dispatch_release(group);
}

static void use_mutex(void) {
    __atomic_add_fetch(&mutex_uses, 1, __ATOMIC_RELAXED);
    while (dispatch_semaphore_wait(mutex, dispatch_time(DISPATCH_TIME_NOW, 10 * NSEC_PER_USEC)))
        continue;
    under_mutex++;
    dispatch_semaphore_signal(mutex);
}

static void *give_work(void *argument) {
    unsigned seed = (uintptr_t)argument;
    int thread = seed % THREADS;
    for (long step = 1; step <= STEPS; step++) {
        struct node *node = &nodes[rand_r(&seed) % NODES];
        int choice = rand_r(&seed) % 14;
        if (choice < 5) {
            give_write(node, thread, step, choice);
        } else if (choice < 10) {
            give_read(node, choice - 5);
        } else if (choice == 10) {
            dispatch_suspend(node->queue);
            dispatch_group_async_f(everything, GLOBAL, node->queue, dispatch_resume);
        } else if (choice == 11) {
            __atomic_add_fetch(&node->merges_given, 1, __ATOMIC_RELAXED);
            dispatch_group_enter(everything);
            dispatch_source_merge_data(node->source, 1);
        } else {
            dispatch_apply(3, choice == 12 ? node->queue : GLOBAL, ^(size_t index) {
                use_mutex();
            });
        }
    }
    return NULL;
}

static void plant(struct node *node, unsigned *seed) {
    size_t index = node - nodes, target = rand_r(seed) % (2 * index + 1);
    *node = (struct node){.is_concurrent = rand_r(seed) % 2,
                          .target = target < index ? &nodes[target] : NULL};
    node->queue = dispatch_queue_create_with_target(
        "node", node->is_concurrent ? DISPATCH_QUEUE_CONCURRENT : DISPATCH_QUEUE_SERIAL,
        node->target ? node->target->queue : NULL);
    dispatch_queue_set_specific(node->queue, nodes, node, NULL);
    node->source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, node->queue);
    dispatch_source_set_event_handler(node->source, ^{
        uintptr_t count = dispatch_source_get_data(node->source);
        node->merged += count;
        pass_through(node);
        while (count--)
            dispatch_group_leave(everything);
    });
    dispatch_activate(node->source);
}

static void stress(unsigned seed) {
    pthread_t threads[THREADS];
    unsigned shape = seed;
    for (int i = 0; i < NODES; i++)
        plant(&nodes[i], &shape);
    for (uintptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, give_work, (void *)(seed * THREADS + i));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    dispatch_group_wait(everything, DISPATCH_TIME_FOREVER);
    for (struct node *node = nodes; node < nodes + NODES; node++) {
        CHECK_EQUAL(node->writes, node->writes_given);
        CHECK_EQUAL(node->merged, node->merges_given);
        dispatch_release(node->source);
        dispatch_release(node->queue);
    }
    CHECK_EQUAL(under_mutex, mutex_uses);
}

// STRESS_SEEDS asks for a longer run.
CASE(seeded_work_keeps_every_order, "") {
    const char *seeds = getenv("STRESS_SEEDS");
    everything = dispatch_group_create();
    mutex = dispatch_semaphore_create(1);
    for (int seed = 1; seed <= (seeds ? atoi(seeds) : SEEDS); seed++)
        stress(seed);
}

#if __has_feature(thread_sanitizer)
// The flags are relaxed, so they make the blocks overlap without ordering them.
CASE(tsan_still_sees_a_race_between_concurrent_blocks, "", .status = 66, .says = "data race") {
    static int arrived, racy;
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < 2; i++)
        dispatch_group_async(group, GLOBAL, ^{
            __atomic_add_fetch(&arrived, 1, __ATOMIC_RELAXED);
            while (__atomic_load_n(&arrived, __ATOMIC_RELAXED) < 2 + i)
                continue;
            racy++;
            __atomic_add_fetch(&arrived, 1, __ATOMIC_RELAXED);
            while (__atomic_load_n(&arrived, __ATOMIC_RELAXED) < 4)
                continue;
        });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}
#endif
