// What a Mac's C library has besides glibc's.
#include "harness.h"

#include <dispatch/dispatch.h>
#include <elf.h>
#include <libkern/OSAtomic.h>
#include <libkern/OSByteOrder.h>
#include <linux/icmp.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <malloc/malloc.h>
#include <os/lock.h>
#include <pthread/pthread.h>
#include <regex.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/xattr.h>

_Static_assert(offsetof(struct icmphdr, un.frag.mtu) == 6, "__unused took a field away");
_Static_assert(offsetof(posix_spawn_file_actions_t, __pad) == 16, "__used took a field away");

CASE(strings_are_cut_to_fit, "") {
    char text[6];
    CHECK_EQUAL(strlcpy(text, "abc", sizeof text), 3);
    CHECK_EQUAL(strlcat(text, "defg", sizeof text), 7);
    CHECK_TEXT(text, "abcde");
    CHECK_EQUAL(strlcpy(text, "x", 0), 1);
    CHECK(strnstr(text, "cd", 4) == text + 2 && !strnstr(text, "cd", 3));
    memset_pattern4(text, "wxyz", 5);
    CHECK_TEXT(text, "wxyzw");
}

CASE(blocks_sort_and_search, "") {
    int *numbers = reallocf(NULL, 3 * sizeof *numbers), sign = -1, key = 1;
    CHECK(malloc_size(numbers) >= 3 * sizeof *numbers);
    memcpy(numbers, (int[]){2, 1, 3}, 3 * sizeof *numbers);
    int (^compare)(const void *, const void *) = ^(const void *a, const void *b) {
        return sign * (*(const int *)a - *(const int *)b);
    };
    qsort_b(numbers, 3, sizeof *numbers, compare);
    CHECK_EQUAL(numbers[0], 3);
    CHECK(bsearch_b(&key, numbers, 3, sizeof *numbers, compare) == &numbers[2]);
    free(numbers);
}

CASE(a_block_runs_at_exit, "", .says = "goodbye") {
    const char *word = "goodbye";
    atexit_b(^{
        puts(word);
    });
    exit(0);
}

CASE(atomics_give_the_new_value_unless_they_say_otherwise, "") {
    int32_t count = 1;
    uint32_t bits = 1;
    uint8_t bytes[4] = {0};
    CHECK_EQUAL(OSAtomicIncrement32Barrier(&count), 2);
    CHECK_EQUAL(OSAtomicAdd32(-5, &count), -3);
    CHECK(!OSAtomicCompareAndSwap32(0, 9, &count) && OSAtomicCompareAndSwap32(-3, 9, &count));
    CHECK_EQUAL(OSAtomicOr32Orig(2, &bits), 1);
    CHECK_EQUAL(OSAtomicAnd32(6, &bits), 2);
    CHECK(!OSAtomicTestAndSet(9, bytes) && OSAtomicTestAndSet(9, bytes));
    CHECK_EQUAL(OSReadBigInt32(bytes, 0), 0x00400000);

    OSQueueHead stack = OS_ATOMIC_QUEUE_INIT;
    void *first[2], *second[2];
    OSAtomicEnqueue(&stack, first, sizeof(void *));
    OSAtomicEnqueue(&stack, second, sizeof(void *));
    CHECK(OSAtomicDequeue(&stack, sizeof(void *)) == second);
    CHECK(OSAtomicDequeue(&stack, sizeof(void *)) == first);
    CHECK(!OSAtomicDequeue(&stack, sizeof(void *)));
}

CASE(locks_keep_threads_apart, "") {
    static os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
    static OSSpinLock spin = OS_SPINLOCK_INIT;
    static long locked, spun;
    dispatch_apply(40000, DISPATCH_APPLY_AUTO, ^(__unused size_t index) {
        os_unfair_lock_lock(&lock);
        CHECK(!os_unfair_lock_trylock(&lock));
        locked++;
        os_unfair_lock_unlock(&lock);
        OSSpinLockLock(&spin);
        spun++;
        OSSpinLockUnlock(&spin);
    });
    CHECK(locked == 40000 && spun == 40000);
}

CASE(locking_twice_stops_the_program, "", .aborts = true, .says = "holds the lock already") {
    os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
    os_unfair_lock_lock(&lock);
    os_unfair_lock_lock(&lock);
}

static void *describe_thread(void *is_main) {
    uint64_t identifier;
    char name[16], *top = pthread_get_stackaddr_np(pthread_self());
    char *frame = __builtin_frame_address(0);
    CHECK_EQUAL(pthread_main_np(), is_main != NULL);
    CHECK(pthread_threadid_np(NULL, &identifier) == 0 && identifier == mach_thread_self());
    CHECK(frame < top && frame > top - pthread_get_stacksize_np(pthread_self()));
    CHECK_EQUAL(pthread_setname_np("a name that is too long"), 0);
    pthread_getname_np(pthread_self(), name, sizeof name);
    CHECK_TEXT(name, "a name that is ");
    return NULL;
}

CASE(a_thread_knows_itself, "") {
    pthread_t thread;
    pthread_create(&thread, NULL, describe_thread, NULL);
    pthread_join(thread, NULL);
    describe_thread("main");
    uint64_t start = mach_absolute_time();
    mach_wait_until(start + NSEC_PER_MSEC);
    CHECK(mach_absolute_time() >= start + NSEC_PER_MSEC);
}

CASE(the_program_is_the_first_image, "") {
    char path[4096];
    uint32_t size = 1;
    CHECK(_NSGetExecutablePath(path, &size) == -1); // It now says how much room it needs.
    CHECK(_NSGetExecutablePath(path, &size) == 0);
    CHECK(matches(path, "^/.*/darwin$"));
    CHECK_TEXT(_dyld_get_image_name(0), path);
    for (uint32_t i = 0; i < _dyld_image_count(); i++)
        CHECK(memcmp(_dyld_get_image_header(i), ELFMAG, SELFMAG) == 0);
    CHECK(!_dyld_get_image_name(_dyld_image_count()));
}

CASE(extended_attributes_take_a_macs_arguments, "") {
    char path[] = "/tmp/quince-attributes-XXXXXX", value[4] = "";
    close(mkstemp(path));
    int result = setxattr(path, "tag", "red", 3, 0, 0), error = errno;
    ssize_t size = getxattr(path, "user.tag", value, 3);
    unlink(path);
    CHECK(result == 0 ? size == 3 && strcmp(value, "red") == 0 : error == ENOTSUP);
    CHECK(getxattr(path, "tag", NULL, 0, 0, XATTR_NOFOLLOW) == -1 && errno == ENOENT);
}
