// A Mac's additions to threads, and Mach's clocks.
#include <errno.h>
#include <mach/mach.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

int pthread_main_np(void) {
    return gettid() == getpid();
}

int(pthread_threadid_np)(pthread_t thread, uint64_t *identifier) {
    // glibc tells another thread's id only as part of that of its clock, which the kernel defines.
    clockid_t clock;
    int error =
        identifier ? pthread_getcpuclockid(thread ? thread : pthread_self(), &clock) : EINVAL;
    if (!error)
        *identifier = ~(clock >> 3);
    return error;
}

mach_port_t pthread_mach_thread_np(pthread_t thread) {
    uint64_t identifier = MACH_PORT_NULL;
    pthread_threadid_np(thread, &identifier);
    return identifier;
}

mach_port_t mach_thread_self(void) {
    return gettid();
}

__attribute__((overloadable)) int pthread_setname_np(const char *name) {
    return prctl(PR_SET_NAME, name) == 0 ? 0 : errno;
}

struct stack {
    void *lowest;
    size_t size;
};

// Libraries ask before each step of a recursion, and for the main thread glibc reads a file.
static struct stack stack_of(pthread_t thread) {
    static _Thread_local struct stack own;
    struct stack other = {0}, *stack = pthread_equal(thread, pthread_self()) ? &own : &other;
    pthread_attr_t attributes;
    if (!stack->size && pthread_getattr_np(thread, &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack->lowest, &stack->size);
        pthread_attr_destroy(&attributes);
    }
    return *stack;
}

void *pthread_get_stackaddr_np(pthread_t thread) {
    struct stack stack = stack_of(thread);
    return (void *)((uintptr_t)stack.lowest + stack.size);
}

size_t pthread_get_stacksize_np(pthread_t thread) {
    return stack_of(thread).size;
}

static uint64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
}

// A Mac's conditions are all on the wall clock, as Linux's are unless they are told otherwise.
int pthread_cond_timedwait_relative_np(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *duration) {
    uint64_t start = now(CLOCK_REALTIME) + duration->tv_nsec;
    struct timespec end = {start / NANOSECONDS + duration->tv_sec, start % NANOSECONDS};
    return pthread_cond_timedwait(condition, mutex, &end);
}

kern_return_t mach_timebase_info(mach_timebase_info_t info) {
    *info = (mach_timebase_info_data_t){1, 1};
    return KERN_SUCCESS;
}

uint64_t mach_absolute_time(void) {
    return now(CLOCK_MONOTONIC);
}

uint64_t mach_approximate_time(void) {
    return now(CLOCK_MONOTONIC_COARSE);
}

uint64_t mach_continuous_time(void) {
    return now(CLOCK_BOOTTIME);
}

kern_return_t mach_wait_until(uint64_t absolute_time) {
    struct timespec end = {absolute_time / NANOSECONDS, absolute_time % NANOSECONDS};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR)
        continue;
    return KERN_SUCCESS;
}
