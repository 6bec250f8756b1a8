// usage: repeat OPERATION COUNT [one|separate|shared]
//
// Repeats an operation on the main thread; or on one more thread; or on two more, which have
// separate objects or share theirs. A first, unmeasured pass warms the caches.
#import "operations.h"
#include "stopwatch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Enough for send_wide to reach all its 64 classes and 64 selectors.
enum { WARM_UP = 4096 };

static operation *run;
static long count;
static pthread_barrier_t barrier;
static pthread_mutex_t warm_up_lock = PTHREAD_MUTEX_INITIALIZER;

static void *worker(void *shared) {
    // Each thread allocates its own objects, which keeps them off the other's cache lines.
    pthread_mutex_lock(&warm_up_lock);
    struct subject subject = shared ? *(struct subject *)shared : new_subject();
    run(&subject, WARM_UP);
    pthread_mutex_unlock(&warm_up_lock);
    pthread_barrier_wait(&barrier); // Warm.
    pthread_barrier_wait(&barrier); // The clock runs.
    run(&subject, count);
    pthread_barrier_wait(&barrier);
    return NULL;
}

static void run_on_threads(unsigned thread_count, struct subject *shared) {
    pthread_t threads[2];
    pthread_barrier_init(&barrier, NULL, thread_count + 1);
    for (unsigned i = 0; i < thread_count; i++)
        if (pthread_create(&threads[i], NULL, worker, shared) != 0)
            abort();
    pthread_barrier_wait(&barrier);
    double start = stopwatch_start();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    stopwatch_stop(start, count);
    for (unsigned i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    if (argc < 3 || !(run = find_operation(argv[1])) || (count = atol(argv[2])) <= 0) {
        fputs("usage: repeat OPERATION COUNT [one|separate|shared]\n", stderr);
        return 2;
    }
    prepare_operations();
    static struct subject subject;
    subject = new_subject();
    if (argc > 3) {
        run_on_threads(strcmp(argv[3], "one") == 0 ? 1 : 2,
                       strcmp(argv[3], "shared") == 0 ? &subject : NULL);
        return 0;
    }
    run(&subject, WARM_UP);
    double start = stopwatch_start();
    run(&subject, count);
    stopwatch_stop(start, count);
    return 0;
}
