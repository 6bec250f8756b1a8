// The C library's header, and what it has on a Mac besides.
#pragma GCC system_header
#include_next <pthread.h>

#if !defined(QUINCE_PTHREAD_H) && defined(__USE_MISC)
#define QUINCE_PTHREAD_H

#include <mach/port.h>

#pragma GCC visibility push(default)
__BEGIN_DECLS

int pthread_main_np(void);

// Both give the kernel's id of the thread. For the first, 0 means the calling thread.
int pthread_threadid_np(pthread_t thread, uint64_t *identifier);
mach_port_t pthread_mach_thread_np(pthread_t thread);

// The stack's highest address, and its size.
void *pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);

int pthread_cond_timedwait_relative_np(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *duration);

#ifndef __USE_GNU
int pthread_getname_np(pthread_t thread, char *name, size_t size) __THROW;
int pthread_setname_np(pthread_t thread, const char *name) __THROW;
#endif

// On a Mac it takes only the name, for the calling thread. Linux keeps 15 bytes of that.
#ifdef __clang__
int pthread_setname_np(const char *name) __asm__("quince_name_thread")
    __attribute__((overloadable));
#endif

__END_DECLS
#pragma GCC visibility pop

// A Mac's pthread_t is a pointer, so its code passes NULL.
#define pthread_threadid_np(thread, identifier) pthread_threadid_np((pthread_t)(thread), identifier)

#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER                         \
    {                                                               \
        { __PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_RECURSIVE_NP) } \
    }
#define PTHREAD_ERRORCHECK_MUTEX_INITIALIZER                         \
    {                                                                \
        { __PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_ERRORCHECK_NP) } \
    }

#endif
