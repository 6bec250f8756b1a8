// The pool keeps as many workers active as there are cores. A worker stops counting as active
// while it is blocked, so that another takes its place. It says so itself when it waits in this
// library. For any other wait, a monitor thread looks at the workers while work is waiting.
#include "workers.h"

#include "deadline.h"
#include "queue.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>

enum { MOST_WORKERS = 512 };
#define IDLE_LIFETIME (5 * NSEC_PER_SEC)
#define MONITOR_PERIOD (1 * NSEC_PER_MSEC)

// If no work starts for this long for each thread, the workers may be spinning on something that
// the waiting work would do.
#define STALL_PER_WORKER (10 * NSEC_PER_MSEC)

struct worker {
    enum { UNUSED, IDLE, ACTIVE, BLOCKED } state;
    pid_t thread;
    bool is_in_work;      // Written without the lock.
    struct wakeup call;   // What an idle worker sleeps on.
    struct worker *below; // In the stack of idle workers.
};

// The lock guards all of this. No user code runs under it, and no other lock is taken.
static struct {
    pthread_mutex_t lock;
    struct work_list waiting[GLOBAL_QUEUE_COUNT];
    size_t waiting_count, started_count;
    unsigned threads, active;
    unsigned on_their_way; // Active workers that have been called and have not yet looked for work.
    struct worker *idle;
    bool has_monitor, is_monitoring;
    struct wakeup monitor_call;
    unsigned slots_used;
    struct worker workers[MOST_WORKERS];
} pool = {.lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP};

static _Thread_local struct worker *this_worker;

bool start_thread(void *(*body)(void *), void *argument) {
    static const int faults[] = {SIGABRT, SIGBUS,  SIGFPE, SIGILL, SIGPIPE,
                                 SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked, own;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &own);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    if (!error)
        pthread_detach(thread);
    errno = error;
    return !error;
}

// ---- Calling workers

static void *run_worker(void *worker);
static void *run_monitor(void *unused);

static void set_state(struct worker *worker, int state) {
    pool.active += (state == ACTIVE) - (worker->state == ACTIVE);
    worker->state = state;
}

static struct worker *start_worker(void) {
    if (pool.threads == MOST_WORKERS)
        return NULL;
    struct worker *worker = pool.workers;
    while (worker->state != UNUSED)
        worker++;
    if (!start_thread(run_worker, worker)) {
        if (pool.threads == 0)
            crash("cannot start a thread: %s", strerror(errno));
        return NULL;
    }
    if (++pool.threads > pool.slots_used)
        pool.slots_used = pool.threads;
    return worker;
}

// These two return whom to wake once the lock is dropped, if anyone.
static struct wakeup *call_worker(void) {
    struct worker *worker = pool.idle;
    if (worker)
        pool.idle = worker->below;
    else if (!(worker = start_worker()))
        return NULL;
    set_state(worker, ACTIVE);
    pool.on_their_way++;
    return &worker->call;
}

static struct wakeup *call_monitor(void) {
    if (!pool.has_monitor)
        pool.has_monitor = start_thread(run_monitor, NULL);
    pool.is_monitoring = pool.has_monitor;
    return pool.has_monitor ? &pool.monitor_call : NULL;
}

// Sees that waiting work has a worker on its way, or else the monitor, and drops the lock. A worker
// that takes work does this too, so one call at a time is enough.
static void call_help_and_unlock(void) {
    struct wakeup *sleeper = NULL;
    if (pool.waiting_count && !pool.on_their_way) {
        if (pool.active < core_count())
            sleeper = call_worker();
        if (!sleeper && !pool.is_monitoring)
            sleeper = call_monitor();
    }
    pthread_mutex_unlock(&pool.lock);
    if (sleeper)
        wakeup_send(sleeper);
}

void workers_submit(dispatch_queue_t global_queue, struct work *work) {
    pthread_mutex_lock(&pool.lock);
    work_list_append(&pool.waiting[global_queue - global_queues], work);
    pool.waiting_count++;
    call_help_and_unlock();
}

// ---- A worker

// Called with the lock, which it drops while the work runs.
static void run_most_urgent(struct worker *self) {
    int rank = 0;
    while (!pool.waiting[rank].first)
        rank++;
    struct work *work = pool.waiting[rank].first;
    pool.waiting[rank].first = work->next;
    pool.waiting_count--;
    pool.started_count++;
    call_help_and_unlock();

    struct frame frame = {&global_queues[rank], false, NULL};
    current_frame = &frame;
    __atomic_store_n(&self->is_in_work, true, __ATOMIC_RELAXED);
    queue_run(work);
    __atomic_store_n(&self->is_in_work, false, __ATOMIC_RELAXED);
    current_frame = NULL;

    pthread_mutex_lock(&pool.lock);
    set_state(self, ACTIVE);
}

// Called with the lock, which it drops meanwhile. Returns false if no call came in time.
static bool wait_for_call(struct worker *self) {
    set_state(self, IDLE);
    self->below = pool.idle;
    pool.idle = self;
    pthread_mutex_unlock(&pool.lock);
    bool is_called = wakeup_spin(&self->call) ||
                     wakeup_sleep(&self->call, dispatch_time(DISPATCH_TIME_NOW, IDLE_LIFETIME));
    pthread_mutex_lock(&pool.lock);
    if (!is_called && self->state == ACTIVE) {
        // It was chosen as its time ran out, and the call is on its way.
        pthread_mutex_unlock(&pool.lock);
        is_called = wakeup_sleep(&self->call, DISPATCH_TIME_FOREVER);
        pthread_mutex_lock(&pool.lock);
    }
    wakeup_reset(&self->call);
    return is_called;
}

static void *run_worker(void *worker) {
    struct worker *self = this_worker = worker;
    pthread_setname_np(pthread_self(), "DispatchWorker");
    wakeup_sleep(&self->call, DISPATCH_TIME_FOREVER);
    wakeup_reset(&self->call);
    pthread_mutex_lock(&pool.lock);
    self->thread = gettid();
    do {
        pool.on_their_way--;
        while (pool.waiting_count)
            run_most_urgent(self);
    } while (wait_for_call(self));

    struct worker **link = &pool.idle;
    while (*link != self)
        link = &(*link)->below;
    *link = self->below;
    set_state(self, UNUSED);
    pool.threads--;
    this_worker = NULL;
    pthread_mutex_unlock(&pool.lock);
    return NULL;
}

// ---- The monitor

static bool is_asleep(pid_t thread) {
    char path[64], status[128] = "";
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, status, sizeof status - 1);
    close(file);
    // The state follows the thread's name, which is in brackets.
    const char *name_end = length > 0 ? strrchr(status, ')') : NULL;
    return name_end && name_end[2] != 'R';
}

// Called with the lock, which it drops while it asks the kernel, so that no worker sleeps on it.
static void find_blocked_workers(void) {
    for (struct worker *worker = pool.workers; worker < pool.workers + pool.slots_used; worker++) {
        if (worker->state != ACTIVE || !__atomic_load_n(&worker->is_in_work, __ATOMIC_RELAXED))
            continue;
        pid_t thread = worker->thread;
        pthread_mutex_unlock(&pool.lock);
        bool is_blocked = is_asleep(thread);
        pthread_mutex_lock(&pool.lock);
        if (is_blocked && worker->state == ACTIVE &&
            __atomic_load_n(&worker->is_in_work, __ATOMIC_RELAXED))
            set_state(worker, BLOCKED);
    }
}

// Returns once no work is waiting.
static void monitor_workers(void) {
    size_t started_count = 0;
    for (uint64_t stalled_for = 0;; stalled_for += MONITOR_PERIOD) {
        struct timespec period = timespec_of(MONITOR_PERIOD);
        nanosleep(&period, NULL);
        pthread_mutex_lock(&pool.lock);
        if (!pool.waiting_count)
            break;
        if (pool.started_count != started_count)
            stalled_for = 0;
        started_count = pool.started_count;
        find_blocked_workers();
        if (stalled_for >= STALL_PER_WORKER * pool.active && !pool.on_their_way) {
            struct wakeup *sleeper = call_worker();
            if (sleeper)
                wakeup_send(sleeper);
        }
        call_help_and_unlock();
    }
    pool.is_monitoring = false;
    pthread_mutex_unlock(&pool.lock);
}

static void *run_monitor(void *unused) {
    pthread_setname_np(pthread_self(), "DispatchMonitor");
    for (;;) {
        wakeup_sleep(&pool.monitor_call, DISPATCH_TIME_FOREVER);
        wakeup_reset(&pool.monitor_call);
        monitor_workers();
    }
    return unused;
}

// ---- Waiting

static void set_own_state(int state) {
    if (!this_worker)
        return;
    pthread_mutex_lock(&pool.lock);
    set_state(this_worker, state);
    call_help_and_unlock();
}

bool sleep_until(uint32_t *word, uint32_t while_equal_to, dispatch_time_t time) {
    if (time == DISPATCH_TIME_NOW)
        return false;
    set_own_state(BLOCKED);
    bool is_in_time = futex_sleep_until(word, while_equal_to, time);
    set_own_state(ACTIVE);
    return is_in_time;
}

void wakeup_await(struct wakeup *wakeup) {
    if (wakeup_spin(wakeup))
        return;
    set_own_state(BLOCKED);
    wakeup_sleep(wakeup, DISPATCH_TIME_FOREVER);
    set_own_state(ACTIVE);
}
