// Sleeping on a word of memory. A sleep can end for no reason, so callers test again.
#pragma once

#include <limits.h>
#include <linux/futex.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

static inline void futex_sleep(uint32_t *word, uint32_t while_equal_to) {
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, while_equal_to, NULL);
}

// The word may have been freed: the kernel only uses its address.
static inline void futex_wake(uint32_t *word, int sleepers) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, sleepers);
}
