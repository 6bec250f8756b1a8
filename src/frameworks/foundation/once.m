// dispatch_once, on the lock that @synchronized keeps for the variable's address.
#include <Foundation/Foundation.h>

// DONE is libdispatch's value, which code compiled against its headers tests inline.
enum { NOT_RUN = 0, RUNNING = 1, DONE = -1 };

void dispatch_once(dispatch_once_t *once, NS_NOESCAPE dispatch_block_t block) {
    if (__atomic_load_n(once, __ATOMIC_ACQUIRE) == DONE)
        return;
    @synchronized((id)once) {
        if (*once == DONE)
            return;
        // The lock is recursive, so only the thread that is running the block can see this.
        if (*once == RUNNING) {
            NSLog(@"dispatch_once was called again from within its own block");
            abort();
        }
        dispatch_once_t outcome = NOT_RUN;
        __atomic_store_n(once, RUNNING, __ATOMIC_RELAXED);
        @try {
            block();
            outcome = DONE;
        } @finally {
            __atomic_store_n(once, outcome, __ATOMIC_RELEASE);
        }
    }
}

void dispatch_once_f(dispatch_once_t *once, void *context, void (*function)(void *context)) {
    dispatch_once(once, ^{
        function(context);
    });
}
