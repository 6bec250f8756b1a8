// usage: dispatch WORKLOAD COUNT    prints the nanoseconds that one operation took
#include <dispatch/dispatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long done;

static void sync_serial(long count) {
    dispatch_queue_t queue = dispatch_queue_create("serial", NULL);
    for (long i = 0; i < count; i++)
        dispatch_sync(queue, ^{
            done += i >= 0;
        });
}

static void sync_concurrent(long count) {
    dispatch_queue_t queue = dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT);
    for (long i = 0; i < count; i++)
        dispatch_sync(queue, ^{
            done += i >= 0;
        });
}

static void sync_contended(long count) {
    dispatch_queue_t queue = dispatch_queue_create("serial", NULL);
    dispatch_group_t group = dispatch_group_create();
    for (int thread = 0; thread < 2; thread++)
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            for (long i = 0; i < count / 2; i++)
                dispatch_sync(queue, ^{
                    done++;
                });
        });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

static void async_serial(long count) {
    dispatch_queue_t queue = dispatch_queue_create("serial", NULL);
    for (long i = 1; i < count; i++)
        dispatch_async(queue, ^{
            done += i >= 0;
        });
    dispatch_sync(queue, ^{
        done++;
    });
}

static void group_enter_leave(long count) {
    dispatch_group_t group = dispatch_group_create();
    for (; done < count; done++) {
        dispatch_group_enter(group);
        dispatch_group_leave(group);
    }
}

static void group_async(long count) {
    dispatch_group_t group = dispatch_group_create();
    for (long i = 0; i < count; i++) {
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            __atomic_fetch_add(&done, i >= 0, __ATOMIC_RELAXED);
        });
        if (i % 100 == 99)
            dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    }
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

static void semaphore_free(long count) {
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(1);
    for (; done < count; done++) {
        dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER);
        dispatch_semaphore_signal(semaphore);
    }
}

static void semaphore_handoff(long count) {
    dispatch_semaphore_t ping = dispatch_semaphore_create(0), pong = dispatch_semaphore_create(0);
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        for (long i = 0; i < count; i++) {
            dispatch_semaphore_wait(ping, DISPATCH_TIME_FOREVER);
            done++;
            dispatch_semaphore_signal(pong);
        }
    });
    for (long i = 0; i < count; i++) {
        dispatch_semaphore_signal(ping);
        dispatch_semaphore_wait(pong, DISPATCH_TIME_FOREVER);
    }
}

#define WORKLOAD(name) \
    { #name, name }
static const struct {
    const char *name;
    void (*run)(long count);
} workloads[] = {
    WORKLOAD(sync_serial),    WORKLOAD(sync_concurrent),   WORKLOAD(sync_contended),
    WORKLOAD(async_serial),   WORKLOAD(group_enter_leave), WORKLOAD(group_async),
    WORKLOAD(semaphore_free), WORKLOAD(semaphore_handoff),
};

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        long count = atol(argv[2]);
        double start = nanoseconds();
        workloads[i].run(count);
        printf("%f\n", (nanoseconds() - start) / (double)count);
        return done != count;
    }
    return 2;
}
